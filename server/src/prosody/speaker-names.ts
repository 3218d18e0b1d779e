// What the name of a folder, or a part of a file's or a tier's name, says by itself.
import { memoise } from './memo';

const KINDS_OF_FILE =
  'text ?grids?|tgs?|grids?|praat|eafs?|elan|wave?s?|audio|sounds?|flac|mp3|clips?|media|recordings?|labs?|labels?|' +
  'label+ing|annot\\p{L}*|transcri\\p{L}*|txt|texts?|align\\p{L}*|segment\\p{L}*|phones?|words?|prosody|' +
  'mono|mfa|maus|fave|sppas|emu|bndl|in|out|input|output|results?|files?|data|corpus|corpora|raw|orig\\p{L}*|' +
  'auto\\p{L}*|manual|checked|corrected|edited|final|done|todo|old|new|backup|copy|v|ortho|prono?|canonical|ipa|gold|te?mp|desktop|documents|downloads|标注|文本|音频|录音';
const PARTS_OF_A_CORPUS =
  'train\\p{L}*|test\\p{L}*|dev|valid\\p{L}*|eval|sess?(?:ions?)?|sitzung|day|week|visit|pre|post|pretest|posttest|' +
  'blocks?|lists?|sets?|parts?|batch|vol|volume|cd|disc|book|chapter|ch|lj|takes?|reps?|repetitions?|runs?|rounds?|' +
  'items?|trials?|stim\\p{L}*|sent\\p{L}*|utt\\p{L}*|phrases?|exp(?:eriment)?|pilot|fillers?|targets?|practice|' +
  'tasks?|cond(?:itions?)?|styles?|modes?';
const TASKS =
  'read|reading|lecture|lesen|spont\\p{L}*|free|casual|careful|clear|formal|informal|interviews?|conversations?|' +
  'dialog\\p{L}*|monolog\\p{L}*|narrat\\p{L}*|story|stories|retell\\p{L}*|passage|wordlists?|map|maptask|picture|' +
  'digits|isolat\\p{L}*|carrier|sung|singing|speech|spoken|fast|slow|normal|loud|soft|quiet|noise|whisper\\p{L}*|' +
  'neutral|angry|anger|happy|sad|fear\\p{L}*|disgust\\p{L}*|surprised?|calm|bored|questions?|statements?|' +
  'decl\\p{L}*|interrog\\p{L}*|imperatives?|focus|broad|narrow|contrast\\p{L}*|tones?|vowels?|朗读|对话';
const NOT_A_PERSON = new RegExp(`^(?:${KINDS_OF_FILE}|${PARTS_OF_A_CORPUS}|${TASKS})$`, 'u');
const KIND_OF_FILE = new RegExp(`^(?:(?:${KINDS_OF_FILE})\\d*|\\d+k(?:hz)?)$`, 'u');
const DATE = /^(?:19|20)\d\d[-_.]?[01]\d[-_.]?[0-3]\d$/;

const PERSON =
  'speaker|spe?a?kr?|subj(?:ect)?|participant|talker|informant|singer|actor|locuteur|sprecher|说话人|发音人';
export const PERSON_WORD = new RegExp(`^(?:${PERSON})s?$`, 'i');
/** `spk03`, `speaker-a`, `F12`, `03m`, and TIMIT's `fcjf0`. */
const SURE_ID = new RegExp(
  `^(?:(?:${PERSON})[-_ ]?\\w*|(?:[fm]|(?:fe)?male|vp|pp|sub)[-_]?\\d{1,3}|\\d{1,3}[fm]|[fm][a-z]{3}\\d)$`,
  'i',
);

/** From 0, for no sign, to 3: how much a name looks like a speaker's id. `s01` may be a sentence too. */
export const idStrength = memoise((name): number => {
  if (SURE_ID.test(name) && !NOT_A_PERSON.test(name.toLowerCase().replace(/\d+$/, ''))) return 3;
  if (/^(?:p|sp|ssb|id)[-_]?\d+[a-z]?$/i.test(name)) return 1.2;
  return /^s[-_]?\d+[a-z]?$/i.test(name) ? 0.8 : 0;
});

/** Whether a word in lower case, such as `aligned`, `v2` or `16k`, says nothing of who speaks or when. */
export const namesKindOfFile = (word: string): boolean => KIND_OF_FILE.test(word);

/** Whether it names a kind of file, a part of a corpus or a task: `TextGrid`, `session_2`, `PhoneLabeling`. */
export const namesNoSpeaker = memoise((name): boolean => {
  if (idStrength(name) > 0) return false;
  const words = name
    .replace(/TextGrid/g, 'textgrid')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .split(/\P{L}+/u)
    .filter(Boolean);
  // `ann_read` still tells speakers apart, and `list_b` does not.
  const telling = words.filter((word) => !NOT_A_PERSON.test(word));
  return DATE.test(name) || (telling.length < words.length && telling.every((word) => word.length < 2));
});
