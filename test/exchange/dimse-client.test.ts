import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { readFileBytes, writeFileBytes } from '#exchange/dicom/part10.ts';
import { presentationState } from '#exchange/dicom/presentation-state.ts';
import { readSegmentation } from '#exchange/dicom/read-segmentation.ts';
import { measurementReport } from '#exchange/dicom/report.ts';
import { segmentation } from '#exchange/dicom/segmentation.ts';
import type { Link } from '#exchange/pacs/association.ts';
import { readCredentials } from '#exchange/pacs/credentials.ts';
import { listen } from '#exchange/pacs/listen.ts';
import { echo, findStudies, moveStudy } from '#exchange/pacs/query.ts';
import { type Outcome, sendInstances } from '#exchange/pacs/send.ts';
import { studyQuerySchema } from '#shared/contract/pacs.ts';
import { hasDicomTools } from '#test/support/dicom-tools.ts';
import {
  eventually,
  freePort,
  hasOrthanc,
  LOOPBACK,
  startOrthanc,
  startServer,
} from '#test/support/orthanc.ts';
import { scratch } from '#test/support/scratch.ts';
import { dataSetOf, makeCertificates, resultFor, tinyImage } from './fixtures.ts';

const { result, mask, polygon } = resultFor(tinyImage(1));
const objects = [
  segmentation(result, mask),
  presentationState(result, polygon),
  measurementReport(result, polygon, []),
];

const contentOf = (file: Uint8Array) =>
  JSON.stringify(readFileBytes(dataSetOf(file), 'whole'), (_, value) =>
    value instanceof ArrayBuffer ? Buffer.from(value).toString('hex') : value,
  );

async function send(link: Link) {
  const outcomes: Outcome[] = [];
  await sendInstances(link, objects, (index, outcome) => (outcomes[index] = outcome));
  return outcomes;
}

async function retrieve(link: Link, port: number, studyUid: string) {
  const received: Buffer[] = [];
  const stop = await listen({ host: LOOPBACK, port, tls: link.peer.tls }, [link.peer], link.credentials, {
    aeTitle: 'PECLINE',
    keep: async ({ parts }) => void received.push(Buffer.concat(parts)),
    onRefusal: () => {},
  });
  return { report: await moveStudy(link, studyUid).finally(stop), received };
}

describe.skipIf(!hasOrthanc)('with Orthanc', () => {
  let orthanc: Awaited<ReturnType<typeof startOrthanc>>;
  let link: Link;
  let port: number;
  const search = async (query: object) => (await findStudies(link, studyQuerySchema.parse(query))).studies;

  beforeAll(async () => {
    port = await freePort();
    orthanc = await startOrthanc(port);
    link = { peer: orthanc.peer, ownAeTitle: 'PECLINE', credentials: null };
    const other = {
      StudyInstanceUID: '2.25.9',
      PatientName: 'Smith^Ann',
      PatientID: 'P-2',
      StudyDate: '20200101',
    };
    const tomosynthesis = { SOPClassUID: '1.2.840.10008.5.1.4.1.1.13.1.3', SeriesNumber: 5 };
    for (const image of [tinyImage(0, tomosynthesis), tinyImage(1), tinyImage(2), tinyImage(3, other)])
      await orthanc.upload(image);
  });

  test('an echo succeeds, and each wrong setting is named', async () => {
    await echo(link);
    await expect(echo({ ...link, peer: { ...link.peer, aeTitle: 'OTHER' } })).rejects.toThrow(
      /AE title OTHER/,
    );
    await expect(echo({ ...link, ownAeTitle: 'STRANGER' })).rejects.toThrow(
      /add this workstation as STRANGER|knows this workstation/,
    );
    await expect(echo({ ...link, peer: { ...link.peer, port } })).rejects.toThrow(/not listening/);
  });

  test('studies are found by name in any alphabet, by id and by date', async () => {
    expect(await search({ patientName: 'Mü*' })).toMatchObject([
      {
        studyUid: '2.25.1',
        patientName: 'Müller^Jördis',
        date: '20240229',
        modalities: ['MG'],
        instances: 3,
      },
    ]);
    expect(await search({ patientId: 'P-2' })).toMatchObject([{ studyUid: '2.25.9' }]);
    expect(await search({ to: '2021-01-01' })).toMatchObject([{ studyUid: '2.25.9' }]);
    expect(await search({ from: '2024-02-29', to: '2024-02-29' })).toMatchObject([{ studyUid: '2.25.1' }]);
    expect(await search({ patientName: 'Nobody' })).toEqual([]);
  });

  test('results arrive whole, once however often they are sent, and nothing is logged', async () => {
    const printed = (['log', 'info', 'warn', 'error', 'debug'] as const).map((level) =>
      vi.spyOn(console, level),
    );
    expect([...(await send(link)), ...(await send(link))]).toEqual(Array(6).fill({ stored: true }));
    for (const object of objects) {
      const ids = await orthanc.instances({ Modality: object.Modality });
      expect(ids).toHaveLength(1);
      expect(contentOf(await orthanc.download(ids[0]))).toEqual(contentOf(writeFileBytes(object)));
    }
    expect(printed.flatMap((spy) => spy.mock.calls)).toEqual([]);
  });

  test("a study's mammograms are retrieved, though it also holds tomosynthesis and results", async () => {
    await send(link);
    const { report, received } = await retrieve(link, port, '2.25.1');
    expect(report).toEqual({
      received: 2,
      skippedSeries: 3,
      problems: [expect.stringContaining('Series 5')],
    });
    expect(received.map(dataSetOf)).toEqual(
      expect.arrayContaining([1, 2].map((n) => dataSetOf(tinyImage(n)))),
    );
    await expect(moveStudy(link, '2.25.404')).rejects.toThrow(/no such study/);
  });

  test('TLS works both ways, and neither end accepts a certificate from another authority', async () => {
    const [files, foreign] = [makeCertificates(), await readCredentials(makeCertificates())];
    const secure = await startOrthanc(port, {
      DicomTlsEnabled: true,
      DicomTlsCertificate: files.certificate,
      DicomTlsPrivateKey: files.key,
      DicomTlsTrustedCertificates: files.authority,
    });
    const credentials = await readCredentials(files);
    const tls = { ...link, peer: secure.peer, credentials };
    await secure.upload(tinyImage(1));
    expect(await send(tls)).toEqual(Array(3).fill({ stored: true }));
    expect((await retrieve(tls, port, '2.25.1')).received).toHaveLength(1);
    for (const wrong of [{ ...credentials, ca: foreign.ca }, { ...foreign, ca: credentials.ca }, null]) {
      await expect(echo({ ...tls, credentials: wrong })).rejects.toThrow(/TLS/);
    }
    await expect(readCredentials({ ...files, key: files.authority })).rejects.toThrow(/cannot be used/);
  });
});

describe.skipIf(!hasDicomTools)('with dcmtk', () => {
  async function segmentationAsStored(option: string) {
    const [folder, port] = [scratch(), await freePort()];
    startServer('storescp', [option, '--output-directory', folder, String(port)]);
    const peer = { name: 'dcmtk', aeTitle: 'ANY', host: LOOPBACK, port, tls: false };
    const link = { peer, ownAeTitle: 'PECLINE', credentials: null };
    await eventually(() => echo(link));
    expect(await send(link)).toEqual(Array(3).fill({ stored: true }));
    return readFileSync(
      join(
        folder,
        readdirSync(folder).find((name) => name.startsWith('SG'))!,
      ),
    );
  }

  test('what is sent is, byte for byte, what is exported', async () => {
    expect(dataSetOf(await segmentationAsStored('--bit-preserving'))).toEqual(
      dataSetOf(writeFileBytes(objects[0])),
    );
  });

  test('a peer that takes only implicit VR gets the same mask', async () => {
    const stored = await segmentationAsStored('--implicit');
    expect(readFileBytes(stored, 'header').TransferSyntaxUID).toBe('1.2.840.10008.1.2');
    expect([...readSegmentation(stored).images][0].mask).toEqual(mask);
  });
});

test('a peer that takes no results says so for each, for good', async () => {
  const peer = { name: 'Viewer', aeTitle: 'PECLINE', host: LOOPBACK, port: await freePort(), tls: false };
  const stop = await listen(peer, [peer], null, {
    aeTitle: 'PECLINE',
    keep: async () => {},
    onRefusal: () => {},
  });
  const outcomes = await send({ peer, ownAeTitle: 'PECLINE', credentials: null }).finally(stop);
  expect(outcomes).toEqual(
    Array(3).fill({ stored: false, retry: 'never', cause: 'Viewer does not take this kind of object.' }),
  );
});
