import { crc32 } from 'node:zlib';
import * as v from 'valibot';
import { UserError } from '../base/errors';
import { decodeUnicode } from './source-text';

const FORMAT = 'intona-model';
const VERSION = 2;
const ARRAY_TYPES = {
  Float64Array,
  Float32Array,
  Int32Array,
  Uint32Array,
  Int16Array,
  Uint16Array,
  Int8Array,
  Uint8Array,
};

const headerSchema = v.object({
  format: v.literal(FORMAT),
  version: v.number(),
  kind: v.string(),
  crc32: v.number(),
});

/**
 * Two lines of JSON: a header, and the model. What JSON lacks is written as `{"$": type, "value": ...}`: Maps and
 * Sets as lists, typed arrays as little-endian base64, and numbers that are not finite as text.
 */
export function encodeModel(kind: string, model: unknown): string {
  const body = JSON.stringify(model, tagged);
  return `${JSON.stringify({ format: FORMAT, version: VERSION, kind, crc32: crc32(body) })}\n${body}\n`;
}

/**
 * Throws a UserError that says what is wrong with the file.
 * @param fromVersion1 Gives a model of format version 1 today's shape, where that has changed.
 */
export function decodeModel<Model>(
  bytes: Uint8Array,
  kind: string,
  schema: v.GenericSchema<unknown, Model>,
  fromVersion1: (stored: never) => unknown = (stored) => stored,
): Model {
  const [firstLine, body = ''] = decodeUnicode(bytes).split(/\r?\n/, 2);
  const header = v.safeParse(headerSchema, parseJson(firstLine));
  if (!header.success) throw new UserError('it is not an Intona model file');
  if (header.output.version > VERSION) {
    throw new UserError(`it has format version ${header.output.version}, which needs a newer Intona`);
  }
  if (header.output.kind !== kind)
    throw new UserError(`it is a ${header.output.kind} model, not a ${kind} model`);
  if (header.output.crc32 !== crc32(body)) throw new UserError('it is damaged or incomplete');
  const stored = parseJson(body, header.output.version === 1 ? fromVersion1 : undefined);
  const model = v.safeParse(schema, stored, { abortEarly: true });
  if (!model.success) throw new UserError(`it is damaged at "${v.getDotPath(model.issues[0]) ?? 'model'}"`);
  return model.output;
}

function parseJson(text: string, migrate = (stored: never): unknown => stored): unknown {
  try {
    return migrate(JSON.parse(text, untagged) as never);
  } catch {
    return undefined;
  }
}

function tagged(this: Record<string, unknown>, key: string): unknown {
  // Not the value that JSON passes: Vega-Lite gives every Set a `toJSON`, which would have run first.
  const value = this[key];
  if (typeof value === 'number' && !Number.isFinite(value)) return { $: 'Number', value: String(value) };
  if (value instanceof Map || value instanceof Set) return { $: value.constructor.name, value: [...value] };
  if (!ArrayBuffer.isView(value)) return value;
  const bytes = Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  return { $: value.constructor.name, value: bytes.toString('base64') };
}

function untagged(_key: string, item: unknown): unknown {
  const { $: type, value } = (item ?? {}) as { $?: unknown; value?: unknown };
  if (typeof type !== 'string' || value === undefined) return item;
  if (type === 'Number') return Number(value);
  if (type === 'Map') return new Map(value as [unknown, unknown][]);
  if (type === 'Set') return new Set(value as unknown[]);
  if (!Object.hasOwn(ARRAY_TYPES, type) || typeof value !== 'string') return item;
  return new ARRAY_TYPES[type as keyof typeof ARRAY_TYPES](
    new Uint8Array(Buffer.from(value, 'base64')).buffer,
  );
}
