import type { association } from 'dcmjs-dimse';
import { dataSetBytes, type Instance } from '../dicom/part10.ts';
import { EXPLICIT_LITTLE_ENDIAN } from '../dicom/uids.ts';
import { associate, type Link, onResponse } from './association.ts';
import { dimse, hex, isDone } from './dimse.ts';

/** `later` may pass by itself, as a full archive does; `never` needs somebody to act. */
export type Outcome = { stored: true } | { stored: false; retry: 'later' | 'never'; cause: string };

/** Encoded by the writer of exported files, so the peer gets exactly their bytes unless it insists on implicit VR. */
class Outgoing extends dimse.Dataset {
  override getDenaturalizedDataset(): Buffer {
    return Buffer.from(dataSetBytes(this.getElements(), this.getTransferSyntaxUid()));
  }
}

/** Tells each instance's outcome as it comes, and rejects if the association ends before the last. */
export async function sendInstances(
  link: Link,
  instances: Instance[],
  onOutcome: (index: number, outcome: Outcome) => void,
): Promise<void> {
  const client = new dimse.Client();
  const requests = instances.map(
    (instance) => new dimse.requests.CStoreRequest(new Outgoing(instance, EXPLICIT_LITTLE_ENDIAN)),
  );
  for (const sopClass of new Set(instances.map((instance) => instance.SOPClassUID))) {
    const explicitOnly = new dimse.association.PresentationContext(0, sopClass, EXPLICIT_LITTLE_ENDIAN);
    client.addAdditionalPresentationContext(explicitOnly, true);
  }
  client.on('associationAccepted', (agreed: association.Association) => {
    requests.forEach((request, index) => {
      const syntax = agreed
        .getAcceptedPresentationContextFromRequest(request)
        ?.getAcceptedTransferSyntaxUid();
      if (syntax) request.getDataset()?.setTransferSyntaxUid(syntax);
      else
        onOutcome(index, {
          stored: false,
          retry: 'never',
          cause: `${link.peer.name} does not take this kind of object.`,
        });
    });
  });
  requests.forEach((request, index) => {
    onResponse(request, (response) => onOutcome(index, outcomeOf(link, response.getStatus())));
    client.addRequest(request);
  });
  await associate(link, client, requests[requests.length - 1]);
}

/** PS3.4 Table B.2-1. The peer's own comment is left out, since it may name the patient. */
function outcomeOf({ peer }: Link, status: number): Outcome {
  const { DuplicateSOPInstance, ProcessingFailure, ResourceLimitation } = dimse.constants.Status;
  if (isDone(status) || status === DuplicateSOPInstance) return { stored: true };
  const mayPass = status >> 8 === 0xa7 || status === ProcessingFailure || status === ResourceLimitation;
  return {
    stored: false,
    retry: mayPass ? 'later' : 'never',
    cause: `${peer.name} ${mayPass ? 'could not store it' : 'refused it'}, with status ${hex(status)}.`,
  };
}
