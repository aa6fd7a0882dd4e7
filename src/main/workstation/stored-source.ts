import type { Source } from '#imaging/sources/source.ts';
import type { Project } from '#project/project.ts';
import { UserError } from '#shared/user-error.ts';

/** The project's own copy of an image. */
export function storedSource(project: Project, imageId: string): Source {
  const { name } = project.images.get(imageId);
  if (project.objects.sizeOf(imageId) === undefined) {
    throw new UserError(
      'The project’s copy of this image is missing. Import the file again, or restore a backup.',
    );
  }
  return { path: project.objects.pathOf(imageId), name };
}
