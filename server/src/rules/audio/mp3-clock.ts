import { formatShift } from '../../base/units';
import { clockFrom } from '../../signal/acoustics';
import { type AudioContext, defineRule } from '../rule';

export const mp3Clock = defineRule<AudioContext>({
  id: 'mp3-clock',
  severity: 'hint',
  why: "Praat puts an MP3's sound 14 to 66 ms from where most other programs do. The grid's end tells whose times it has, and the sound is measured on those. Where it does not tell, this is `info`: set `mp3Clock` in `intona.json`.",
  *check({ grid, config, audio: { mp3 } }) {
    if (!mp3 || config.mp3Clock) return;
    const lag = formatShift(mp3.praatLagSec);
    const isTold = mp3.clock === 'praat' || clockFrom(grid.end, mp3.endsSec);
    let message = `This MP3's original times are used, and Praat's are ${lag}. If the grid was made on the MP3 in Praat, set "mp3Clock": "praat" in intona.json`;
    if (mp3.clock === 'praat')
      message = `The grid ends where Praat ends this MP3, so Praat's times are used. They are ${lag} than other programs'`;
    else if (isTold)
      message = `The grid has this MP3's original times, which are used. Praat shows its sound ${lag}`;
    yield { span: grid.endTimeSpan, severity: isTold ? undefined : 'info', message };
  },
});
