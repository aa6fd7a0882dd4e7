import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UserError } from '#shared/user-error.ts';
import { BINDING, type EngineKind, type EngineRuntime, TENSORFLOW_PACKAGE } from '../engine-runtime.ts';
import { NODE_MAJOR } from '../node-runtime.ts';
import { nodeIn } from '../runtime-paths.ts';
import { condaCreate } from './conda.ts';
import { npmInstall } from './npm.ts';
import { findProgram, runProgram } from './run-program.ts';
import { trimRuntime } from './trim-runtime.ts';

const TFJS_VERSION = '4.22.0';
const LIBTENSORFLOW: Record<EngineKind, string[]> = {
  cpu: ['libtensorflow=2.19.1=cpu*'],
  cuda: ['libtensorflow=2.19.1=cuda12*', 'cuda-nvcc-tools'],
};

/** What the package's binding.gyp asks for, without node-gyp's need for Python, make and a download. */
async function compileBinding(folder: string, tensorflowPackage: string): Promise<void> {
  await mkdir(join(tensorflowPackage, dirname(BINDING)), { recursive: true });
  const args = [
    ['-shared', '-fPIC', '-O2', '-std=c++17', '-DNAPI_VERSION=8', '-DNODE_GYP_MODULE_NAME=tfjs_binding'],
    ['binding/tfjs_backend.cc', 'binding/tfjs_binding.cc', '-o', BINDING],
    ['-I', join(folder, 'include'), '-I', join(folder, 'include/node')],
    ['-L', join(folder, 'lib'), '-ltensorflow', '-ltensorflow_framework'],
    ['-Wl,-rpath,$ORIGIN/../../../../../lib'], // Relative, so that the runtime can be moved.
  ];
  await runProgram('g++', args.flat(), { cwd: tensorflowPackage });
}

/** Builds a runtime that depends on nothing outside its folder but the C library. */
export async function buildTensorflow(
  folder: string,
  kind: EngineKind,
  env?: Record<string, string>,
): Promise<void> {
  if (!findProgram('g++')) throw new UserError('The system package g++ is missing.');
  await condaCreate(folder, [`nodejs=${NODE_MAJOR}`, ...LIBTENSORFLOW[kind]], env);
  // The package's own install script would fetch a libtensorflow too old for current GPUs.
  await compileBinding(folder, await npmInstall(folder, TENSORFLOW_PACKAGE, TFJS_VERSION, nodeIn(folder)));
  await trimRuntime(folder);
}

/** Starts TensorFlow in a runtime, and refuses a CUDA one that does not reach the GPU. */
export async function checkTensorflow({ kind, node, tensorflowPackage, env }: EngineRuntime): Promise<void> {
  const probe = ['--print', 'require(process.argv[1]).backend().isUsingGpuDevice', tensorflowPackage];
  const usesGpu = (await runProgram(node, probe, { env })).includes('true');
  if (kind === 'cuda' && !usesGpu) throw new UserError('TensorFlow finds no GPU with a driver for CUDA 12.');
}
