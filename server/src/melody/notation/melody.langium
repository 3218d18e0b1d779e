// The melody notation. It has no keywords, because any word is also a code.
grammar Melody

entry MelodyFile:
    ((versions+=Version | patterns+=Pattern | contours+=Contour)? LINE_END)*;

// %version 1
Version:
    '%version' value=NUMBER;

// hat: b=C @ "speaker/001.TextGrid" 0.52-1.31
// lines.ts reads the well-formed ones, as a file may hold a million. A test holds the two to one language.
Contour:
    ((name=NAME | name=STRING) ':')? code=CODE ('@' source=STRING (start=NUMBER '-' end=NUMBER)?)?;

// $hat = [b-f] =? [C-Z]
Pattern:
    name=PATTERN_NAME EQUALS body=Choice;

Choice:
    options+=Sequence ('|' options+=Sequence)*;

Sequence:
    terms+=Term+;

Term:
    atom=Atom repetition=Repetition?;

Repetition:
    symbol=('?' | '*' | '+') | '{' least=NUMBER (isOpen?=',' most=NUMBER?)? '}';

Atom:
    Letter | LetterSet | AnyLetter | Edge | Reference | Group;

Letter:
    value=(LETTER | EQUALS);

LetterSet:
    '[' ranges+=LetterRange+ ']';

LetterRange:
    from=(LETTER | EQUALS) ('-' to=(LETTER | EQUALS))?;

AnyLetter:
    {infer AnyLetter} '.';

Edge:
    isStart?='^' | {infer Edge} CONTOUR_END;

Reference:
    pattern=[Pattern:PATTERN_NAME];

Group:
    '(' body=Choice ')';

hidden terminal SPACE: /[^\S\r\n]+/;
hidden terminal COMMENT: /![^\r\n]*/;
terminal LINE_END: /[\r\n]\s*/;
terminal STRING: /"(?:[^"\r\n]|"")*"/;
terminal NAME: /(?<=(?<![^\r\n])[^\S\r\n]*)(?!\s)[\w=\x80-\uffff][^\s"!@:]*(?=[^\S\r\n]*:)/;
// A whole contour is one token. It admits wrong symbols, so that each gets a message of its own.
terminal CODE: /(?<=(?<![^\r\n:])[^\S\r\n]*)(?!\s)[\w=\x80-\uffff](?:[^\r\n"!@:]*[^\s"!@:])?/;
terminal PATTERN_NAME: /\$[a-zA-Z_][\w-]*/;
terminal CONTOUR_END: /\$/;
terminal NUMBER returns number: /\d+(?:\.\d+)?/;
terminal EQUALS: /=/;
terminal LETTER: /[a-zA-Z]/;
