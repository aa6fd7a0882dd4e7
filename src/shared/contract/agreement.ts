/** Means over the images that both have read. */
export interface PairAgreement {
  first: string;
  /** Null is the model. */
  second: string | null;
  images: number;
  /** On how many of them both made the same finding. */
  sameFinding: number;
  /** Over those where both drew a muscle; the millimetres, over those of them that have a pixel spacing. */
  dice: number | null;
  distanceMm: number | null;
  /** Positive when the first draws further from the chest wall. */
  biasMm: number | null;
}

export interface ReaderPace {
  reader: string;
  reads: number;
  /** Signed as the model proposed, singly or in a batch. They flatter its agreement, so that leaves them out. */
  accepted: number;
  medianSeconds: number | null;
}

/** One image: the two of its reads that differ most, or its only read against the model. */
export interface CaseAgreement extends Pick<PairAgreement, 'dice' | 'distanceMm'> {
  imageId: string;
  name: string;
  reads: { reader: string; seconds: number | null }[];
  sameFinding: boolean;
}

export interface AgreementReport {
  pairs: PairAgreement[];
  readers: ReaderPace[];
  /** The top of each order. An image that this reader has yet to read blind is in neither. */
  cases: Record<'furthestApart' | 'slowest', CaseAgreement[]>;
}
