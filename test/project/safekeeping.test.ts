import { hash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { describe, expect, test, vi } from 'vitest';
import { scratch } from '#test/support/scratch.ts';
import {
  dataFolder,
  draft,
  importInto,
  listed,
  newProject,
  problemsOf,
  put,
  reading,
  stationOn,
} from './fixtures.ts';

function filesIn(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return files.map(({ parentPath, name }) => join(parentPath, name));
}
const contentsOf = (folder: string) => filesIn(folder).map((path) => readFileSync(path, 'latin1'));

function tamper(folder: string, sql: string) {
  using database = new DatabaseSync(join(folder, 'project.sqlite'));
  for (const { name } of database.prepare(`SELECT name FROM sqlite_schema WHERE type = 'trigger'`).all()) {
    database.exec(`DROP TRIGGER ${String(name)}`);
  }
  database.exec(sql);
}

describe('verify', () => {
  test.each([
    [
      'an altered label',
      `UPDATE revisions SET body = replace(body, 'segmented', 'no-muscle')`,
      /Label .* was altered/,
    ],
    ['a removed label', 'DELETE FROM revisions', /missing from the project/],
    [
      'an added label',
      `INSERT INTO revisions SELECT 'x', imageId, null, body FROM revisions`,
      /not in the audit trail/,
    ],
    [
      'a moved patient',
      `UPDATE images SET body = replace(body, 'patientKey":"', 'patientKey":"0')`,
      /image .* was altered/,
    ],
    [
      'an altered entry',
      `UPDATE audit SET body = replace(body, 'lead', 'annotator')`,
      /entry .* was altered/,
    ],
    ['a moved label', `UPDATE revisions SET imageId = 'x'`, /filed under another image/],
    ['a renamed reader', `UPDATE readers SET name = 'Eve'`, /Reader .* was altered/],
    ['a wrong worklist', 'UPDATE cases SET reads = 0', /miscounts/],
    ['a removed entry', 'DELETE FROM audit WHERE rowid = 2', /entry before/],
    [
      'a shortened trail',
      'DELETE FROM revisions; DELETE FROM audit WHERE rowid > 3',
      /end of the audit trail/,
    ],
  ])('finds %s', async (_, sql, problem) => {
    const { station, folder } = await newProject(1, { '': 40 });
    expect(await problemsOf(station)).toEqual([]);
    tamper(folder, sql);
    expect((await problemsOf(station)).join()).toMatch(problem);
  });

  test('names a source that is damaged or missing', async () => {
    const { station, ids } = await newProject(2);
    truncateSync(station.project.objects.pathOf(ids[0]), 100);
    rmSync(station.project.objects.pathOf(ids[1]));
    expect((await problemsOf(station)).map((problem) => problem.split('copy of ')[1]).sort()).toEqual([
      'case-0.pgm, is damaged.',
      'case-1.pgm, is missing or unreadable.',
    ]);
  });
});

test('the exported audit trail can be checked with nothing but SHA-256, and names no patient or file', async () => {
  const { station } = await newProject(2, { '': 40 });
  const path = join(scratch(), 'audit.jsonl');
  const { entries } = await station.call('exportAudit', undefined, [path]);
  const lines = readFileSync(path, 'utf8').trimEnd().split('\n');
  const hashes = lines.map((line) => hash('sha256', line));
  expect(lines).toHaveLength(entries);
  expect(lines.map((line) => JSON.parse(line).previous)).toEqual([null, ...hashes.slice(0, -1)]);
  expect((await station.call('verifyProject')).auditHeads).toEqual(hashes.slice(-1));
  expect(lines.join()).not.toMatch(/ller|case-/);
});

describe('the store', () => {
  test('of a newer version is refused untouched', async () => {
    const { station, folder } = await newProject(1);
    await station.close();
    tamper(folder, 'PRAGMA user_version = 999');
    const before = contentsOf(folder);
    await expect(stationOn(folder)).rejects.toThrow(/newer Pecline/);
    expect(contentsOf(folder)).toEqual(before);
  });

  test.each([0, 5000])('cut to %i bytes is reported as damaged, not begun afresh', async (length) => {
    const { station, folder } = await newProject(1);
    await station.close();
    truncateSync(join(folder, 'project.sqlite'), length);
    await expect(stationOn(folder)).rejects.toThrow(/damaged/);
  });

  test('works from a copy of its folder, on an audit chain of its own', async () => {
    const { station, folder, ids } = await newProject(1);
    const { chain } = station.project.audit.head!;
    await station.close();
    const copy = join(scratch(), 'copy é');
    cpSync(folder, copy, { recursive: true });
    const moved = await stationOn(copy);
    await moved.call('sign', { imageId: ids[0], reading: reading(40) });
    expect(moved.project.audit.head!.chain).not.toBe(chain);
    expect(await problemsOf(moved)).toEqual([]);
  });

  test('tells one workstation of what another wrote', async () => {
    const { station, folder, ids } = await newProject(1);
    const heard = vi.fn();
    station.subscribe(heard);
    await (await stationOn(folder)).call('sign', { imageId: ids[0], reading: reading(40) });
    await vi.waitFor(() => expect(heard).toHaveBeenCalledWith('caseChanged', { imageId: null }), {
      timeout: 30_000,
    });
    expect(await station.call('worklistCounts')).toMatchObject({ signed: 1 });
  });
});

describe('a backup', () => {
  async function backedUp() {
    const project = await newProject(2, { '': 40 });
    await project.station.call('saveDraft', { imageId: project.ids[0], draft: draft(30) });
    const file = join(scratch(), 'backup');
    expect(await project.station.call('backUpProject', undefined, [file])).toEqual({ images: 2, damaged: 0 });
    return { ...project, file, target: join(scratch(), 'restored') };
  }

  test('restores images, labels and drafts', async () => {
    const {
      station,
      ids: [imageId],
      file,
      target,
    } = await backedUp();
    const before = await station.call('case', { imageId });
    await station.call('restoreProject', undefined, [file, target]);
    expect(station.project.folder).toBe(target);
    expect(await station.call('case', { imageId })).toEqual(before);
    expect(await problemsOf(station)).toEqual([]);
  });

  test('that is damaged restores nothing, and none restores over a project', async () => {
    const { station, file, target } = await backedUp();
    const { folder } = await newProject();
    await expect(station.call('restoreProject', undefined, [file, folder])).rejects.toThrow(/not empty/);
    put(file, Buffer.from(readFileSync(file, 'latin1').replace('#case-1', '#case-7'), 'latin1'));
    await expect(station.call('restoreProject', undefined, [file, target])).rejects.toThrow(
      /fails its checksum/,
    );
    expect(existsSync(target)).toBe(false);
  });

  test('stops when the project is closed, and leaves no file', async () => {
    const { station } = await newProject(2);
    const folder = scratch();
    const backingUp = station.call('backUpProject', undefined, [join(folder, 'backup')]);
    await Promise.all([station.close(), expect(backingUp).rejects.toThrow(/stopped/)]);
    expect(readdirSync(folder)).toEqual([]);
  });

  test('still saves the labels when a source has been lost, and never goes inside the project', async () => {
    const { station, folder, ids, file } = await backedUp();
    rmSync(station.project.objects.pathOf(ids[0]));
    expect(await station.call('backUpProject', undefined, [file])).toEqual({ images: 2, damaged: 1 });
    await expect(station.call('backUpProject', undefined, [join(folder, 'project.sqlite')])).rejects.toThrow(
      /outside/,
    );
  });
});

describe('a purge', () => {
  test('leaves no byte of the patient, keeps the others, and is in the audit trail', async () => {
    const { station, folder, ids } = await newProject(200, { '': 40 });
    const [{ id: imageId }] = await listed(station, { search: 'case-154' });
    await station.call('sign', { imageId, reading: reading(40, { note: 'a private remark' }) });
    await station.call('saveDraft', { imageId, draft: { ...draft(30), note: 'a private draft' } });
    expect(await station.call('purgePatient', { imageId, reason: 'consent-withdrawn' })).toEqual({
      images: 2,
      revisions: 3,
    });

    expect(await station.call('verifyProject')).toMatchObject({ images: 198, revisions: 198, problems: [] });
    expect([...station.project.audit.rows()].at(-1)!.body).toMatch('patient-purged');
    expect([imageId, ids[0]].map((id) => station.project.purges.reasonFor(id))).toEqual([
      'consent-withdrawn',
      undefined,
    ]);
    const remains = contentsOf(folder).join();
    expect(remains).toContain('ller-76');
    expect(remains.match(/ller-(02)?77|case-(03)?15[45]|a private/g)).toBeNull();
  });

  test('leaves no copy of a row that had moved, once those who were reading have finished', async () => {
    const { station, folder, ids } = await newProject(3);
    const { database } = station.project;
    // Such copies are rare, so this leaves one on purpose.
    database.execute('PRAGMA secure_delete = OFF');
    await station.call('saveDraft', {
      imageId: ids[0],
      draft: { ...draft(30), note: 'private '.repeat(1200) },
    });
    await station.call('saveDraft', { imageId: ids[0], draft: null });
    database.execute('PRAGMA secure_delete = ON');
    await station.project.withSnapshot(() =>
      station.call('purgePatient', { imageId: ids[0], reason: 'wrong-import' }),
    );
    await vi.waitFor(
      () => expect(statSync(join(folder, 'project.sqlite-wal')).size).toBeLessThan(20_000),
      30_000,
    );
    expect(
      contentsOf(folder)
        .join()
        .match(/private|ller-0(10)?\D/g),
    ).toBeNull();
  });

  test.each([
    ['consent-withdrawn', 0],
    ['wrong-import', 2],
  ] as const)('for %s lets %i of the patient’s images in again', async (reason, added) => {
    const { station, ids } = await newProject(1, { '': 40 });
    await station.call('purgePatient', { imageId: ids[0], reason });
    const report = await importInto(station, dataFolder(2, { '': 40 }));
    expect([report.added, report.labels, report.refused.length]).toEqual([added, added, 2 - added]);
    expect(await problemsOf(station)).toEqual([]);
  });
});
