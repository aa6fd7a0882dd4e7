import { type ReactNode, useState } from 'react';
import type { CallArgs } from '#shared/contract/calls.ts';
import { attempt } from '../app/notices.ts';
import { call } from '../bridge.ts';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { Field } from '../controls/field.tsx';
import { Select } from '../controls/select.tsx';
import { ROLE_NAMES } from './roles.ts';

export type ReaderForm = CallArgs<'saveReader'>;

export function ReaderDialog({ initial, onClose }: { initial: ReaderForm; onClose: () => void }): ReactNode {
  const [form, setForm] = useState(initial);
  return (
    <Dialog
      title={initial.id ? 'Edit a reader' : 'Add a reader'}
      width={400}
      onClose={onClose}
      onSubmit={() => void attempt(() => call('saveReader', form).then(onClose))}
      actions={
        <Button type="submit" variant="primary" disabled={!form.name.trim()}>
          Save
        </Button>
      }
    >
      <Field label="Name">
        <input
          maxLength={255}
          value={form.name}
          onChange={(event) => setForm({ ...form, name: event.target.value })}
        />
      </Field>
      <Field label="Role">
        <Select value={form.role} options={ROLE_NAMES} onChange={(role) => setForm({ ...form, role })} />
      </Field>
    </Dialog>
  );
}
