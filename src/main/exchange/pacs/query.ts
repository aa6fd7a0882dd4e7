import type { requests, responses } from 'dcmjs-dimse';
import type { RetrieveReport, Study, StudyMatches, StudyQuery } from '#shared/contract/pacs.ts';
import { UserError } from '#shared/user-error.ts';
import { type DataSet, textOf, valuesOf } from '../dicom/part10.ts';
import { ask, type Link } from './association.ts';
import { dimse, hex } from './dimse.ts';

const MAX_MATCHES = 1000;
/** An archive may first have to fetch a study from tape. */
const MOVE_SILENCE_MS = 10 * 60_000;
const NOT_IMAGES = ['SR', 'PR', 'KO', 'SEG', 'DOC', 'REG', 'RWV', 'FID'];

const { CEchoRequest, CFindRequest, CMoveRequest } = dimse.requests;
const { Status } = dimse.constants;

export async function echo(link: Link): Promise<void> {
  const status = (await ask(link, new CEchoRequest())).getStatus();
  if (status !== Status.Success)
    throw new UserError(`${link.peer.name} answered with status ${hex(status)}.`);
}

export async function findStudies(link: Link, query: StudyQuery): Promise<StudyMatches> {
  const days = [query.from, query.to].map((day) => day?.replaceAll('-', '') ?? '');
  const keys = {
    PatientName: query.patientName,
    PatientID: query.patientId,
    AccessionNumber: query.accession,
    ModalitiesInStudy: query.modality,
    StudyDate: days.some(Boolean) ? days.join('-') : '',
  };
  // Older archives refuse a query that declares UTF-8, so it is declared only when it is needed.
  const isAscii = /^[ -~]*$/.test(Object.values(keys).join(''));
  const request = CFindRequest.createStudyFindRequest(
    isAscii ? keys : { ...keys, SpecificCharacterSet: 'ISO_IR 192' },
  );
  const matches = await find(link, request);
  return { studies: matches.slice(0, MAX_MATCHES).map(studyOf), truncated: matches.length > MAX_MATCHES };
}

function studyOf(match: DataSet): Study {
  return {
    studyUid: textOf(match.StudyInstanceUID),
    patientName: textOf(match.PatientName),
    patientId: textOf(match.PatientID),
    accession: textOf(match.AccessionNumber),
    date: textOf(match.StudyDate),
    description: textOf(match.StudyDescription),
    modalities: valuesOf(match.ModalitiesInStudy).map(textOf).filter(Boolean),
    instances: Number(textOf(match.NumberOfStudyRelatedInstances)) || null,
  };
}

/** Stops at one match past the limit. */
async function find(link: Link, request: requests.CFindRequest): Promise<DataSet[]> {
  const matches: DataSet[] = [];
  const last = await ask(link, request, {
    onPending(response, cancel) {
      if (matches.length > MAX_MATCHES) return;
      matches.push(response.getDataset()?.getElements() ?? {});
      if (matches.length > MAX_MATCHES) cancel();
    },
  });
  if (last.getStatus() === Status.Success || matches.length > MAX_MATCHES) return matches;
  throw new UserError(`${link.peer.name} refused the search, with status ${hex(last.getStatus())}.`);
}

/**
 * Has the peer send a study's images to this workstation's listener. It goes series by series, since some archives
 * give up on a whole move at the first object that is declined, such as a dose report or tomosynthesis.
 */
export async function moveStudy(link: Link, studyUid: string): Promise<RetrieveReport> {
  const all = await find(link, CFindRequest.createSeriesFindRequest({ StudyInstanceUID: studyUid }));
  if (all.length === 0) throw new UserError(`${link.peer.name} has no such study.`);
  const wanted = all.filter((series) => !NOT_IMAGES.includes(textOf(series.Modality)));
  const report: RetrieveReport = { received: 0, skippedSeries: all.length - wanted.length, problems: [] };
  for (const series of wanted) {
    const request = CMoveRequest.createSeriesMoveRequest(
      link.ownAeTitle,
      studyUid,
      textOf(series.SeriesInstanceUID),
    );
    const last = await ask<responses.CMoveResponse>(link, request, { silenceMs: MOVE_SILENCE_MS });
    report.received += Number(last.getCompleted() ?? 0) + Number(last.getWarnings() ?? 0);
    if (last.getStatus() === Status.MoveDestinationUnknown) {
      throw new UserError(
        `${link.peer.name} does not know where ${link.ownAeTitle} is. Its administrator must add it.`,
      );
    }
    if (last.getStatus() !== Status.Success) {
      const name = `Series ${textOf(series.SeriesNumber) || '?'} (${textOf(series.Modality) || 'no modality'})`;
      report.problems.push(
        `${name} did not arrive whole (status ${hex(last.getStatus())}): it is not 2D X-ray images, or ${link.peer.name} cannot reach the listener.`,
      );
    }
  }
  return report;
}
