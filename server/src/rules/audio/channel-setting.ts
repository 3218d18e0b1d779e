import { channelSetFor } from '../../base/config';
import { countOf } from '../../base/units';
import { mention } from '../../textgrid/spelling';
import { type AudioContext, defineRule } from '../rule';

export const channelSetting = defineRule<AudioContext>({
  id: 'channel-setting',
  severity: 'warning',
  why: '`channels` in `intona.json` gives a speaker a channel that the recording lacks, or leaves out a speaker of this grid while it names one who is not here. That speaker is measured on the channel where they are loudest, or on the mix.',
  *check({ grid, config: { channels = {} }, audio, takes }) {
    const speakers = new Set(takes.map(({ speaker }) => speaker.normalize()));
    const absent = Object.keys(channels).filter((name) => !speakers.has(name.normalize()));
    for (const { speaker, channel } of takes) {
      const chosen = channelSetFor(channels, speaker);
      const outcome = `so ${channel === undefined ? 'the whole recording' : `channel ${channel + 1}`} is measured`;
      if (chosen !== undefined && chosen >= audio.channelCount) {
        yield {
          span: grid.countSpan,
          message: `intona.json gives ${mention(speaker)} channel ${chosen + 1}, but the recording has ${countOf(audio.channelCount, 'channel')}, ${outcome}`,
        };
      } else if (chosen === undefined && absent.length > 0 && audio.channelCount > 1) {
        yield {
          span: grid.countSpan,
          message: `intona.json gives a channel to ${absent
            .slice(0, 4)
            .map((name) => mention(name))
            .join(', ')} but none to this grid's ${mention(speaker)}, ${outcome}`,
        };
      }
    }
  },
});
