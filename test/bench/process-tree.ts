import { readdirSync, readFileSync } from 'node:fs';

const MS_PER_TICK = 10;

/** The fields of Linux's /proc/PID/stat after the name; none once the process has ended. */
function statOf(pid: string | number) {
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
  const before = all.filter(isOurs).map((pid) => ({ pid, ms: cpuMsOf(pid) }));
  return () => before.reduce((total, { pid, ms }) => total + Math.max(0, cpuMsOf(pid) - ms), 0);
}

/** The user and system time of all of a process's threads. */
export function cpuMsOf(pid: string | number) {
  const [user = 0, system = 0] = statOf(pid).slice(11, 13).map(Number);
  return MS_PER_TICK * (user + system);
}

/** The time that a process's main thread has run, which other programs on the machine do not stretch. */
export function busyMsOf(pid: number) {
  return Number(readFileSync(`/proc/${pid}/schedstat`, 'utf8').split(' ')[0]) / 1e6;
}

export function peakMbOf(pid: number) {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
}
