import { paced } from '#project/pace.ts';
import type { Project } from '#project/project.ts';
import { pairsOf } from '#project/standing.ts';
import { compareOutlines } from '#shared/boundary/agreement.ts';
import type {
  AgreementReport,
  CaseAgreement,
  PairAgreement,
  ReaderPace,
} from '#shared/contract/agreement.ts';
import type { ImageRecord } from '#shared/contract/case.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import { type Annotation, isAsProposed, type Label } from '#shared/contract/label.ts';
import type { Reader } from '#shared/contract/reader.ts';
import { mean, median } from '#shared/statistics.ts';
import type { Handler } from '../handler.ts';
import { hiddenIn } from '../reading/blinding.ts';

const CASES_LISTED = 50;

type Opinion = Pick<Annotation, 'finding' | 'outline'> & { readerName: string | null };

interface Meeting {
  first: string;
  second: string | null;
  sameFinding: boolean;
  dice?: number;
  distanceMm?: number;
  biasMm?: number;
}

function meetingOf(first: Label, second: Opinion, facts: ImageFacts): Meeting {
  const meeting = {
    first: first.readerName,
    second: second.readerName,
    sameFinding: first.finding === second.finding,
  };
  if (!meeting.sameFinding || first.finding !== 'segmented') return meeting;
  const { dice, error, bias, unit } = compareOutlines(first.outline, second.outline, {
    size: facts,
    spacing: facts.spacing,
  });
  return unit === 'mm' ? { ...meeting, dice, distanceMm: error, biasMm: bias } : { ...meeting, dice };
}

function averageOf<T>(
  items: T[],
  value: (item: T) => number | null | undefined,
  average = mean,
): number | null {
  const values = items.flatMap((item) => value(item) ?? []);
  return values.length > 0 ? average(values) : null;
}

function pairOf(meetings: Meeting[]): PairAgreement {
  return {
    first: meetings[0].first,
    second: meetings[0].second,
    images: meetings.length,
    sameFinding: meetings.filter(({ sameFinding }) => sameFinding).length,
    dice: averageOf(meetings, ({ dice }) => dice),
    distanceMm: averageOf(meetings, ({ distanceMm }) => distanceMm),
    biasMm: averageOf(meetings, ({ biasMm }) => biasMm),
  };
}

type Effort = Pick<Label, 'readerName' | 'method' | 'seconds'>;

function paceOf(efforts: Effort[]): ReaderPace {
  return {
    reader: efforts[0].readerName,
    reads: efforts.length,
    accepted: efforts.filter(isAsProposed).length,
    medianSeconds: averageOf(efforts, ({ seconds }) => seconds, median),
  };
}

/** A reader who changed their mind after seeing another's outline is judged by what they drew before. */
function unswayed(read: Label, history: Label[]): Label {
  return history.findLast(({ readerId, independent }) => independent && readerId === read.readerId) ?? read;
}

/** Different findings are further apart than any two outlines. */
const distanceOf = ({ sameFinding, dice }: { sameFinding: boolean; dice?: number | null }): number =>
  sameFinding ? 1 - (dice ?? 1) : 2;

function caseOf({ id, name }: ImageRecord, opinions: Label[], meetings: Meeting[]): CaseAgreement {
  const [worst] = meetings.toSorted((a, b) => distanceOf(b) - distanceOf(a));
  return {
    imageId: id,
    name,
    reads: opinions.map(({ readerName, seconds }) => ({ reader: readerName, seconds })),
    sameFinding: worst?.sameFinding ?? true,
    dice: worst?.dice ?? null,
    distanceMm: worst?.distanceMm ?? null,
  };
}

function topOf(cases: CaseAgreement[], size: (each: CaseAgreement) => number): CaseAgreement[] {
  return cases.toSorted((a, b) => size(b) - size(a)).slice(0, CASES_LISTED);
}

function withModel(project: Project, { id, facts }: ImageRecord, opinions: Label[]): Meeting[] {
  const ownOpinions = opinions.filter((opinion) => !isAsProposed(opinion));
  const proposal = ownOpinions.length > 0 && project.predictions.get(id);
  if (!proposal) return [];
  const model = { readerName: null, finding: proposal.status, outline: proposal };
  return ownOpinions.map((opinion) => meetingOf(opinion, model, facts));
}

async function agreementIn(project: Project, viewer: Reader): Promise<AgreementReport> {
  const [meetings, efforts, cases]: [Meeting[], Effort[], CaseAgreement[]] = [[], [], []];
  for await (const { image, reads, history } of paced(project.labels.signedImages())) {
    const opinions = reads.map((read) => unswayed(read, history));
    opinions.sort((a, b) => (a.readerName < b.readerName ? -1 : 1));
    efforts.push(...opinions.map(({ readerName, method, seconds }) => ({ readerName, method, seconds })));
    const ofReaders = pairsOf(opinions).map(([first, second]) => meetingOf(first, second, image.facts));
    const ofModel = withModel(project, image, opinions);
    meetings.push(...ofReaders, ...ofModel);

    const hidden = hiddenIn(project, image.id, viewer);
    if (!hidden.others && !hidden.model)
      cases.push(caseOf(image, opinions, ofReaders.length > 0 ? ofReaders : ofModel));
  }
  const inOrder = <T>(groups: Map<string, T[]>): T[][] =>
    [...groups.keys()].sort().map((key) => groups.get(key)!);
  return {
    pairs: inOrder(Map.groupBy(meetings, ({ first, second }) => JSON.stringify([first, second]))).map(pairOf),
    readers: inOrder(Map.groupBy(efforts, ({ readerName }) => readerName)).map(paceOf),
    cases: {
      furthestApart: topOf(cases, distanceOf),
      slowest: topOf(cases, ({ reads }) => Math.max(...reads.map(({ seconds }) => seconds ?? 0))),
    },
  };
}

export const agreement: Handler<'agreement'> = ({ project, reader }) =>
  project.withSnapshot((snapshot) => agreementIn(snapshot, reader));
