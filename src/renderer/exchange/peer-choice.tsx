import { type ReactNode, useState } from 'react';
import type { Peer } from '#shared/contract/pacs.ts';
import { Field } from '../controls/field.tsx';
import { Select } from '../controls/select.tsx';

/** The chosen peer's name, which is the first until another is chosen, and the field that chooses it. */
export function usePeerChoice(label: string, peers: Peer[]): [name: string, field: ReactNode] {
  const [chosen, choose] = useState('');
  const { name } = peers.find((peer) => peer.name === chosen) ?? peers[0];
  const options = Object.fromEntries(peers.map((peer) => [peer.name, peer.name]));
  const field = (
    <Field label={label}>
      <Select value={name} options={options} onChange={choose} />
    </Field>
  );
  return [name, field];
}
