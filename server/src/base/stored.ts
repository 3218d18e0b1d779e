import type { GenericSchema, InferOutput } from 'valibot';

/** The type of a model or a part of one, from the schema that checks it in a model file. */
export type Stored<Schema extends GenericSchema> = Frozen<InferOutput<Schema>>;

type Frozen<T> = T extends ArrayBufferView
  ? OnAnyBuffer<T, Float32Array | Float64Array | Int32Array | Uint32Array | Int8Array>
  : T extends ReadonlyMap<infer Key, infer Value>
    ? ReadonlyMap<Key, Value>
    : { readonly [Key in keyof T]: Frozen<T[Key]> };

type OnAnyBuffer<T, Kinds> = Kinds extends unknown ? (T extends Kinds ? Kinds : never) : never;
