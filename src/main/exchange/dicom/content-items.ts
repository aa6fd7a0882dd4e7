import type { Point } from '#shared/picture.ts';
import type { Code } from './codes.ts';
import type { DataSet } from './part10.ts';
import { graphicData } from './result.ts';

// The nodes of a structured report's tree (PS3.3 C.17.3).

type Relationship = 'CONTAINS' | 'HAS OBS CONTEXT' | 'HAS CONCEPT MOD';

/** Gives each item its relationship to the parent. */
export function related(RelationshipType: Relationship, ...items: DataSet[]): DataSet[] {
  return items.map((item) => ({ RelationshipType, ...item }));
}

function item(ValueType: string, name: Code, value: DataSet): DataSet {
  return { ValueType, ConceptNameCodeSequence: [name], ...value };
}

export function container(name: Code, children: DataSet[], template?: string): DataSet {
  return item('CONTAINER', name, {
    ContinuityOfContent: 'SEPARATE',
    ContentTemplateSequence: template && [{ MappingResource: 'DCMR', TemplateIdentifier: template }],
    ContentSequence: children,
  });
}

export function coded(name: Code, value: Code, modifiers: DataSet[] = []): DataSet {
  const ContentSequence = modifiers.length > 0 ? related('HAS CONCEPT MOD', ...modifiers) : undefined;
  return item('CODE', name, { ConceptCodeSequence: [value], ContentSequence });
}

export function text(name: Code, TextValue: string): DataSet {
  return item('TEXT', name, { TextValue });
}

export function uid(name: Code, UID: string): DataSet {
  return item('UIDREF', name, { UID });
}

export function person(name: Code, PersonName: string): DataSet {
  return item('PNAME', name, { PersonName });
}

export function numeric(name: Code, value: number, unit: Code): DataSet {
  return item('NUM', name, {
    MeasuredValueSequence: [{ NumericValue: value.toFixed(2), MeasurementUnitsCodeSequence: [unit] }],
  });
}

export function image(reference: DataSet): DataSet {
  return { ValueType: 'IMAGE', ReferencedSOPSequence: [reference] };
}

export function region(name: Code, polygon: Point[], reference: DataSet): DataSet {
  return item('SCOORD', name, {
    GraphicType: 'POLYLINE',
    GraphicData: graphicData(polygon),
    ContentSequence: [{ RelationshipType: 'SELECTED FROM', ...image(reference) }],
  });
}
