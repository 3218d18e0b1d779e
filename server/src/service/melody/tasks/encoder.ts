import { SHAPE_BYTES } from '../../../melody/shape';
import { type Encoder, trainEncoder } from '../../../models/embedding/encoder';

export default function melodyEncoderTask({
  shapes,
  changes,
}: Record<'shapes' | 'changes', Int8Array>): Promise<Encoder> {
  return trainEncoder(shapes, changes, SHAPE_BYTES);
}
