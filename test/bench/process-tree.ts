import { readdirSync, readFileSync } from 'node:fs';

const MS_PER_TICK = 10;

/** The fields of Linux's /proc/PID/stat after the name; none once the process has ended. */
function statOf(pid: string) {
  try {
    return readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
  } catch {
    return [];
  }
}

/** Gives a clock of the CPU milliseconds that this process's present descendants use from now on. */
export function descendantsClock() {
  const all = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  const parents = new Map(all.map((pid) => [pid, statOf(pid)[1]]));
  const isOurs = (pid?: string) =>
    pid !== undefined && (parents.get(pid) === String(process.pid) || isOurs(parents.get(pid)));
  const ticksOf = (pid: string) =>
    statOf(pid)
      .slice(11, 13)
      .reduce((total, ticks) => total + Number(ticks), 0);
  const before = all.filter(isOurs).map((pid) => ({ pid, ticks: ticksOf(pid) }));
  return () =>
    MS_PER_TICK * before.reduce((total, { pid, ticks }) => total + Math.max(0, ticksOf(pid) - ticks), 0);
}
