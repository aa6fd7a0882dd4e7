import { z } from 'zod';
import { type DicomFormat, dicomFormatSchema } from './export.ts';

const MAX_PEERS = 64;
/** DICOM's registered port for programs without privileges. */
export const DEFAULT_PORT = 11_112;

/** PS3.5 Table 6.2-1. */
export const aeTitleSchema = z
  .string()
  .trim()
  .regex(/^[ -[\]-~]{1,16}$/, 'An AE title is 1 to 16 ASCII characters, with no backslash.');

const portRule = 'A port is a whole number from 1 to 65535.';
const portSchema = z.int(portRule).min(1, portRule).max(65_535, portRule);

export const hostSchema = z
  .string()
  .trim()
  .pipe(z.union([z.ipv4(), z.ipv6(), z.hostname()], 'A host is a name or an IP address.'));

export const peerNameSchema = z.string().trim().min(1, 'A peer needs a name.').max(64);

export const peerSchema = z.object({
  name: peerNameSchema,
  aeTitle: aeTitleSchema,
  host: hostSchema,
  port: portSchema,
  /** Connections to it use TLS. */
  tls: z.boolean().default(false),
});
export type Peer = z.infer<typeof peerSchema>;

/** `host` is the one address of this machine to listen on; 0.0.0.0 is all of them. */
export const listenerSchema = z.object({
  host: hostSchema,
  port: portSchema,
  tls: z.boolean().default(false),
});
export type Listener = z.infer<typeof listenerSchema>;

/** What to send where: final labels, or the predictions for images that nobody has signed. */
export const ruleSchema = z.object({
  peer: peerNameSchema,
  results: z.enum(['signed', 'unsigned']),
  formats: z.array(dicomFormatSchema).min(1, 'Choose a format.').max(3),
});
export type Rule = z.infer<typeof ruleSchema>;

/** What the renderer may set. */
export const networkSettingsSchema = z.object({
  aeTitle: aeTitleSchema,
  peers: z.array(peerSchema).max(MAX_PEERS),
  listener: listenerSchema.nullable(),
  /** Each sends the results that are made after it was set. */
  rules: z.array(ruleSchema).max(2 * MAX_PEERS),
});

/** PEM files: this workstation's certificate and key, and the authority that signed its peers' certificates. */
export const tlsFilesSchema = z.object({ certificate: z.string(), key: z.string(), authority: z.string() });
export type TlsFiles = z.infer<typeof tlsFilesSchema>;

export const pacsSettingsSchema = networkSettingsSchema.extend({
  tlsFiles: tlsFilesSchema.nullable(),
  watchedFolder: z.string().nullable(),
});
export type PacsSettings = z.infer<typeof pacsSettingsSchema>;

export const DEFAULT_PACS_SETTINGS: PacsSettings = {
  aeTitle: 'PECLINE',
  peers: [],
  listener: null,
  rules: [],
  tlsFiles: null,
  watchedFolder: null,
};

const keyOf = (most: number): z.ZodDefault<z.ZodString> =>
  z
    .string()
    .trim()
    .max(most, `A search term is at most ${most} characters.`)
    .regex(/^[^\\\p{Cc}]*$/u, 'A search term cannot hold a backslash.')
    .default('');
export const daySchema = z.iso.date('A date is written as 2024-12-31.').optional();

/** Empty keys match anything; `*` and `?` are wildcards. */
export const studyQuerySchema = z.object({
  patientName: keyOf(64),
  patientId: keyOf(64),
  accession: keyOf(16),
  modality: keyOf(16),
  from: daySchema,
  to: daySchema,
});
export type StudyQuery = z.infer<typeof studyQuerySchema>;

export const uidSchema = z.string().regex(/^[\d.]{1,64}$/, 'A UID is up to 64 digits and dots.');

export interface Study {
  studyUid: string;
  patientName: string;
  patientId: string;
  accession: string;
  date: string;
  description: string;
  modalities: string[];
  instances: number | null;
}

export interface StudyMatches {
  studies: Study[];
  /** There were more than the limit. */
  truncated: boolean;
}

export interface RetrieveReport {
  received: number;
  /** Series of reports, presentation states and the like, which were not asked for. */
  skippedSeries: number;
  problems: string[];
}

export interface QueuedSend {
  id: number;
  peer: string;
  format: DicomFormat;
  imageName: string;
  /** In milliseconds since 1970. Null once trying again cannot help by itself. */
  dueAt: number | null;
  error: string | null;
}

export interface QueueSummary {
  waiting: number;
  failed: number;
  sent: number;
  /** The first of those that wait or failed. */
  unsent: QueuedSend[];
}

/** Something that happened unattended. */
export interface Activity {
  /** Counts up from the project's opening. */
  number: number;
  at: string;
  /** Names no patient, so it can be logged. */
  text: string;
  /** The file that it is about, and what is wrong with it. Either may name a patient: for the window alone. */
  file?: string;
  isProblem: boolean;
}

export interface PacsState {
  settings: PacsSettings;
  /** The settings were made for another machine or folder, and nothing runs until they are saved here. */
  paused: boolean;
  listening: boolean;
  watching: boolean;
  queue: QueueSummary;
  activity: Activity[];
}
