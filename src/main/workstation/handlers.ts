import type { WorkstationCall } from '#shared/contract/calls.ts';
import { cancelExport, exportResults } from './export/export-results.ts';
import type { Handler } from './handler.ts';
import { cancelImport, importImages } from './import/import-images.ts';
import { chooseTlsFiles, configurePacs, pacsState, stopWatching, watchFolder } from './pacs/configure.ts';
import { discardSends, echoPeer, findStudies, retrieveStudy, retrySends, sendResults } from './pacs/talk.ts';
import { closeProject, createProject, openProject, project } from './projects/open-project.ts';
import { adjudicate } from './readers/adjudicate.ts';
import { agreement } from './readers/agreement.ts';
import { requestReads, setProtocol } from './readers/protocol.ts';
import { saveReader, switchReader } from './readers/readers.ts';
import { alternativeAt } from './reading/alternative-at.ts';
import { focusCase, history, readCase } from './reading/case.ts';
import { overrideView } from './reading/override-view.ts';
import { landmarks, pixels } from './reading/pixels.ts';
import { saveDraft } from './reading/save-draft.ts';
import { sign, signBatch } from './reading/sign.ts';
import {
  exportModel,
  importModel,
  modelData,
  models,
  promoteModel,
  rollBackModel,
} from './retraining/versions.ts';
import { worseCases } from './retraining/worse-cases.ts';
import { overlay } from './worklist/overlay.ts';
import { thumbnail } from './worklist/thumbnail.ts';
import { worklist, worklistCounts } from './worklist/worklist.ts';
import { handOutBatch, returnLabels } from './bundles/write-bundle.ts';
import { mergeBundle } from './bundles/merge-bundle.ts';
import { backUpProject, restoreProject } from './safekeeping/backup.ts';
import { exportAudit } from './safekeeping/export-audit.ts';
import { purgePatient, purgeScope } from './safekeeping/purge.ts';
import { verifyProject } from './safekeeping/verify.ts';

export const handlers: { [Name in WorkstationCall]: Handler<Name> } = {
  project,
  createProject,
  openProject,
  closeProject,
  importImages,
  cancelImport,
  worklist,
  worklistCounts,
  thumbnail,
  overlay,
  case: readCase,
  focusCase,
  pixels,
  landmarks,
  saveDraft,
  sign,
  signBatch,
  overrideView,
  alternativeAt,
  history,
  engineState: (station) => station.predictions.engineState,
  switchReader,
  saveReader,
  setProtocol,
  requestReads,
  adjudicate,
  agreement,
  verifyProject,
  backUpProject,
  restoreProject,
  exportAudit,
  purgeScope,
  purgePatient,
  handOutBatch,
  returnLabels,
  mergeBundle,
  models,
  modelData,
  worseCases,
  promoteModel,
  rollBackModel,
  importModel,
  exportModel,
  retrainingState: (station) => station.retrainer.state(),
  retrain: (station, options) => station.retrainer.run(options),
  cancelRetraining: (station) => station.retrainer.cancel(),
  exportResults,
  cancelExport,
  pacsState,
  configurePacs,
  chooseTlsFiles,
  watchFolder,
  stopWatching,
  echoPeer,
  findStudies,
  retrieveStudy,
  sendResults,
  retrySends,
  discardSends,
};
