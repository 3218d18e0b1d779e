import { lazy } from '../../base/collections';
import code from '../../kernels/generated/cholesky';
import { Kernel } from '../../kernels/load';

const sharedKernel = lazy(() => new Kernel(code));

/** Solves a positive definite matrix, of which the lower triangle is read, for each row of `values`. */
export function solve(square: Float64Array, values: Float64Array): Float64Array {
  const [kernel, size] = [sharedKernel(), Math.sqrt(square.length)];
  kernel.release();
  const rows = kernel.copyIn(values);
  kernel.exports.solve(kernel.copyIn(square), size, rows, values.length / size);
  return kernel.doubles(rows, values.length).slice();
}
