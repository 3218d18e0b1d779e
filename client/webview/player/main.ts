// The small view that makes the sound when no timeline or chart is open.
import type { PlayerHost, Stretch } from '../shared/calls';
import { button, element, setText } from '../shared/dom';
import { connect } from '../shared/host';
import '../shared/page.css';
import { Player } from '../shared/player';

const host = connect<PlayerHost>();
const player = new Player(host);
let latest: Stretch | undefined;

const toggle = button('▶ Play', 'Play again, or stop', () => {
  if (player.playing) player.stop();
  else if (latest) player.play(latest);
});
const caption = element('span', { role: 'status' });
document.body.append(element('div', { className: 'bar' }, toggle, caption));

player.onChange = () => {
  latest = player.playing ?? latest;
  setText(toggle, player.playing ? '■ Stop' : '▶ Play');
  if (!latest) return;
  const name = decodeURIComponent(latest.uri.slice(latest.uri.lastIndexOf('/') + 1));
  setText(caption, `${name}, ${latest.start.toFixed(2)} to ${latest.end.toFixed(2)} s`);
};
host.tell('ready', {});
