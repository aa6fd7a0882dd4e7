import type { Socket } from 'node:net';
import { Writable } from 'node:stream';
import type { association, Dataset, requests, responses } from 'dcmjs-dimse';
import { type Peer, uidSchema } from '#shared/contract/pacs.ts';
import { isUserError, messageOf } from '#shared/user-error.ts';
import { fileHeader } from '../dicom/part10.ts';
import { dimse } from './dimse.ts';
import { chooseTransferSyntax, STORED_CLASSES } from './negotiation.ts';

export interface Arrival {
  /** One DICOM file, in pieces. */
  parts: Uint8Array[];
  /** Digits and dots alone. */
  uid: string;
  from: Peer;
}

export interface Receiver {
  aeTitle: string;
  /** The store is acknowledged when this resolves, and refused if it rejects. */
  keep(arrival: Arrival): Promise<void>;
  onRefusal(text: string): void;
}

/** A 100-megapixel image, uncompressed, and room to spare. */
const MAX_OBJECT_BYTES = 256 * 2 ** 20;
/** Many times the PDU size that is negotiated. The library would gather a PDU of any length. */
const MAX_UNPARSED_BYTES = 8 * 2 ** 20;
const SILENCE_MS = 120_000;
const OUT_OF_RESOURCES = 0xa700;
const CANNOT_UNDERSTAND = 0xc000;

const { PresentationContextResult, RejectReason, RejectResult, RejectSource, SopClass, Status } =
  dimse.constants;

/** One incoming association, from an address that `candidates` have. */
export class StorageProvider extends dimse.Scp {
  readonly #receiver: Receiver;
  readonly #candidates: Peer[];
  #peer: Peer | undefined;
  #parts: Uint8Array[] = [];
  #objectBytes = 0;
  #unparsedBytes = 0;

  constructor(socket: Socket, candidates: Peer[], receiver: Receiver) {
    super(socket, { connectTimeout: SILENCE_MS });
    this.#receiver = receiver;
    this.#candidates = candidates;
    this.on('networkError', () => this.close());
    socket.prependListener('data', (chunk: Buffer) => {
      this.#unparsedBytes += chunk.length;
      if (this.#unparsedBytes > MAX_UNPARSED_BYTES) socket.destroy();
    });
  }

  override associationRequested(asked: association.Association): void {
    const [called, calling] = [asked.getCalledAeTitle(), asked.getCallingAeTitle()];
    const isForUs = called === this.#receiver.aeTitle;
    this.#peer = isForUs ? this.#candidates.find((peer) => peer.aeTitle === calling) : undefined;
    if (!this.#peer) {
      const reason = isForUs ? RejectReason.CallingAeNotRecognized : RejectReason.CalledAeNotRecognized;
      const why = isForUs ? 'is not a named peer' : `asked for ${JSON.stringify(called)}`;
      this.#receiver.onRefusal(`Refused ${JSON.stringify(calling)}, which ${why}.`);
      this.sendAssociationReject(RejectResult.Permanent, RejectSource.ServiceUser, reason);
      return this.close();
    }
    for (const { context } of asked.getPresentationContexts()) {
      const isOffered = [SopClass.Verification, ...STORED_CLASSES].includes(context.getAbstractSyntaxUid());
      const syntax = chooseTransferSyntax(context.getTransferSyntaxUids());
      if (!isOffered) context.setResult(PresentationContextResult.RejectAbstractSyntaxNotSupported);
      else if (syntax) context.setResult(PresentationContextResult.Accept, syntax);
      else context.setResult(PresentationContextResult.RejectTransferSyntaxesNotSupported);
    }
    this.sendAssociationAccept();
  }

  override associationReleaseRequested(): void {
    this.sendAssociationReleaseResponse();
  }

  override cEchoRequest(
    request: requests.CEchoRequest,
    respond: (response: responses.CEchoResponse) => void,
  ): void {
    this.#unparsedBytes = 0;
    const response = dimse.responses.CEchoResponse.fromRequest(request);
    response.setStatus(Status.Success);
    respond(response);
  }

  /** Keeps the bytes as they come. The library's own way parses them, and drops private elements. */
  override createStoreWritableStream(
    context: association.PresentationContext,
    request: requests.CStoreRequest,
  ): Writable {
    // The library hands on data even when the association, or this context, was never accepted.
    if (!this.#peer || context.getResult() !== PresentationContextResult.Accept)
      throw new Error('Not accepted');
    const uid = uidSchema.parse(request.getAffectedSopInstanceUid());
    this.#parts = [
      fileHeader(context.getAbstractSyntaxUid(), uid, context.getAcceptedTransferSyntaxUid() ?? ''),
    ];
    this.#objectBytes = 0;
    return new Writable({
      // It must never ask the library to wait, which lets later fragments overtake.
      highWaterMark: Number.MAX_SAFE_INTEGER,
      write: (fragment: Buffer, _encoding, done) => {
        this.#unparsedBytes = 0;
        this.#objectBytes += fragment.length;
        if (this.#objectBytes <= MAX_OBJECT_BYTES) this.#parts.push(fragment);
        else this.#parts = [];
        done();
      },
    });
  }

  override createDatasetFromStoreWritableStream(
    _stream: Writable,
    _context: association.PresentationContext,
    done: (dataSet: Dataset) => void,
  ): void {
    done(new dimse.Dataset());
  }

  override cStoreRequest(
    request: requests.CStoreRequest,
    respond: (response: responses.CStoreResponse) => void,
  ): void {
    const response = dimse.responses.CStoreResponse.fromRequest(request);
    void this.#keep(this.#parts.splice(0), request.getAffectedSopInstanceUid()).then((status) => {
      response.setStatus(status);
      respond(response);
    });
  }

  async #keep(parts: Uint8Array[], uid: string): Promise<number> {
    const peer = this.#peer;
    if (!peer) return Status.NotAuthorized;
    const refuse = (cause: string, status: number): number => {
      this.#receiver.onRefusal(`Refused an object from ${peer.name}. ${cause}`);
      return status;
    };
    if (parts.length === 0)
      return refuse(`It is empty or over ${MAX_OBJECT_BYTES / 2 ** 20} MB.`, CANNOT_UNDERSTAND);
    try {
      await this.#receiver.keep({ parts, uid, from: peer });
      return Status.Success;
    } catch (error) {
      return refuse(messageOf(error), isUserError(error) ? CANNOT_UNDERSTAND : OUT_OF_RESOURCES);
    }
  }
}
