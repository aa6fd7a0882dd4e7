import protobuf from 'protobufjs';
import { ATTRIBUTE, type Attribute } from '../binding.ts';
import type { Graph, GraphNode } from './record.ts';

export const GRAPH_TAG = 'serve';

/** The fields in use, numbered as in tensorflow/core/{framework,protobuf}/*.proto. */
const SCHEMA = `
  syntax = "proto2";
  message SavedModel { repeated MetaGraph metaGraphs = 2; }
  message MetaGraph { optional MetaInfo info = 1; optional Graph graph = 2; }
  message MetaInfo { repeated string tags = 4; }
  message Graph { repeated Node nodes = 1; optional Versions versions = 4; }
  message Versions { optional int32 producer = 1; }
  message Node { optional string name = 1; optional string op = 2; repeated string inputs = 3; map<string, Value> attributes = 5; }
  message Value {
    optional List list = 1; optional string string = 2; optional int64 int = 3; optional float float = 4;
    optional bool bool = 5; optional int32 type = 6; optional Shape shape = 7; optional Tensor tensor = 8;
  }
  message List { repeated int64 int = 3; }
  message Shape { repeated Dimension dimensions = 2; }
  message Dimension { optional int64 size = 1; }
  message Tensor { optional int32 type = 1; optional Shape shape = 2; optional bytes content = 4; }
`;

/** Before graph version 22, an empty shape meant an unknown one rather than a scalar. */
const GRAPH_VERSION = 1205;

const FIELD_OF_TYPE = new Map<number, string>(
  Object.entries(ATTRIBUTE).map(([field, type]) => [type, field]),
);

function valueOf({ type, value }: Attribute): object {
  const field = { [FIELD_OF_TYPE.get(type)!]: value };
  return Array.isArray(value) ? { list: field } : field;
}

function nodeOf(node: GraphNode): object {
  const attributes = Object.fromEntries(node.attributes.map((each) => [each.name, valueOf(each)]));
  const shape = { dimensions: node.shape.map((size) => ({ size })) };
  if (node.op === 'Placeholder') attributes.shape = { shape };
  if (node.constant) {
    const content = new Uint8Array(node.constant.buffer, node.constant.byteOffset, node.constant.byteLength);
    attributes.value = { tensor: { type: node.attributes[0].value, shape, content } };
  }
  return { ...node, attributes };
}

/** A `saved_model.pb` that holds the graph and no variables. */
export function encodeSavedModel({ nodes }: Graph): Uint8Array {
  const graph = { nodes: nodes.map(nodeOf), versions: { producer: GRAPH_VERSION } };
  return protobuf
    .parse(SCHEMA)
    .root.lookupType('SavedModel')
    .encode({ metaGraphs: [{ info: { tags: [GRAPH_TAG] }, graph }] })
    .finish();
}
