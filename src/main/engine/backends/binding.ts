import * as tf from '@tensorflow/tfjs-core';

/** TF_AttrType and TF_DataType of TensorFlow's C API. */
export const ATTRIBUTE = { string: 0, int: 1, float: 2, bool: 3, type: 4, shape: 5 } as const;
export const DATA_TYPE = { float32: 1, int32: 3, bool: 10, bfloat16: 14 } as const;

export interface Attribute {
  name: string;
  type: number;
  value: string | number | boolean | number[];
}

export function typeAttribute(name: string, type: keyof typeof DATA_TYPE = 'float32'): Attribute {
  return { name, type: ATTRIBUTE.type, value: DATA_TYPE[type] };
}

/** The part of tfjs-node's NodeJSKernelBackend that Pecline relies on. Set-up installs it, so its types are not at hand. */
export interface NativeBackend {
  isUsingGpuDevice: boolean;
  executeSingleOutput(op: string, attributes: Attribute[], inputs: tf.Tensor[]): tf.Tensor;
  executeMultipleOutputs(
    op: string,
    attributes: Attribute[],
    inputs: tf.Tensor[],
    count: number,
  ): tf.Tensor[];
  loadSavedModelMetaGraph(folder: string, tags: string): number;
  runSavedModel(id: number, inputs: tf.Tensor[], names: { name: string }[], outputs: string[]): tf.Tensor[];
  deleteSavedModel(id: number): void;
}

export function nativeBackend(): NativeBackend {
  return tf.findBackend('tensorflow') as unknown as NativeBackend;
}
