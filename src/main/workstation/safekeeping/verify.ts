import { verify } from '#project/verify.ts';
import type { Handler } from '../handler.ts';

export const verifyProject: Handler<'verifyProject'> = ({ project, tasks }) =>
  tasks.run('verify', ({ progressOrStop }) =>
    project.withSnapshot((snapshot) => verify(snapshot, progressOrStop)),
  );
