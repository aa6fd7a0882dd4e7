import { writeAtomically } from '#project/durable.ts';
import type { Handler } from '../handler.ts';
import { checkDestination } from './outside-project.ts';

/** One entry a line. An entry's hash is the SHA-256 of its line, so anyone can check the chains without Pecline. */
export const exportAudit: Handler<'exportAudit'> = ({ project, tasks }, _, [path]) =>
  tasks.run('export', async () => {
    checkDestination(project, path);
    let entries = 0;
    function* lines(): Generator<string> {
      for (const { body } of project.audit.rows()) {
        entries++;
        yield `${body}\n`;
      }
    }
    await writeAtomically(path, lines());
    return { entries };
  });
