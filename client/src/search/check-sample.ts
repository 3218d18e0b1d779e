import * as vscode from 'vscode';
import { describeErrorRate } from '../../../server/src/base/error-rate';
import { Random } from '../../../server/src/base/random';
import type { Hit } from '../../../server/src/protocol/place';
import { showResults } from '../results';
import { describePlace } from '../views/place-list';
import { plain } from './ask-query';

const ANSWERS_KEY = 'sampleVerdicts';
/** A label is judged in its context. */
const CONTEXT_SEC = 0.6;
const CHOICES = [
  { label: 'Right', answer: true },
  { label: 'Wrong', answer: false },
  { label: 'Play again', answer: 'again' },
  { label: 'Back', answer: 'back' },
] as const;

/** Plays each hit and asks whether its label is right. The answers are kept, so a second run goes on from there. */
export async function checkSample(state: vscode.Memento, hits: readonly Hit[]): Promise<void> {
  // In a random order, the part that was checked is a random sample too.
  const sample = new Random(1).shuffle([...hits]);
  const keyOf = ({ uri, tier, start, end, label }: Hit): string =>
    JSON.stringify([uri, tier, start, end, label]);
  const isRight = { ...state.get<Record<string, boolean>>(ANSWERS_KEY) };
  const firstOpen = (): number => sample.findIndex((hit) => !(keyOf(hit) in isRight));

  for (let at = firstOpen(); at >= 0;) {
    const hit = sample[at];
    await vscode.commands.executeCommand('intona.reveal', hit, { preserveFocus: true });
    const heard = { uri: hit.uri, start: Math.max(0, hit.start - CONTEXT_SEC), end: hit.end + CONTEXT_SEC };
    void vscode.commands.executeCommand('intona.play', heard);
    const choice = await vscode.window.showQuickPick(CHOICES, {
      title: plain(`${at + 1} of ${sample.length}: is "${hit.label}" right? (${describePlace(hit)})`),
      placeHolder: `${hit.detail}. Escape stops, and keeps the answers.`,
      ignoreFocusOut: true,
    });
    if (!choice) break;
    if (choice.answer === 'back') at = Math.max(0, at - 1);
    if (typeof choice.answer !== 'boolean') continue;
    isRight[keyOf(hit)] = choice.answer;
    await state.update(ANSWERS_KEY, isRight);
    at = firstOpen();
  }

  const checked = firstOpen() < 0 ? sample : sample.slice(0, firstOpen());
  const wrong = checked.filter((hit) => !isRight[keyOf(hit)]);
  if (checked.length > 0) await showResults(describeErrorRate(wrong.length, checked.length), wrong);
}
