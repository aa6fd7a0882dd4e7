import { Fragment, type ReactNode, useState } from 'react';
import { useAnswer } from '../app/use-answer.ts';
import { Page } from '../controls/page.tsx';
import { useIsLead } from '../readers/roles.ts';
import { ComparisonSection } from './comparison-section.tsx';
import { DataSection } from './data-section.tsx';
import { RetrainingSection } from './retraining-section.tsx';
import { VersionsSection } from './versions-section.tsx';
import { nameOf } from './words.ts';

export function ModelsScreen(): ReactNode {
  const isLead = useIsLead();
  const list = useAnswer('models', undefined, 'modelsChanged');
  const [chosen, choose] = useState<{ id: string; among: number }>();
  if (!list) return null;

  const { versions } = list;
  // A new version takes the place of whichever was chosen before it came.
  const shown =
    versions.find(({ id }) => id === chosen?.id && chosen.among === versions.length) ??
    versions.find(({ id, origin }) => origin !== 'starter' || id === list.currentId)!;
  const { id, comparison } = shown;
  const about = 'The model learns from signed labels, on this machine.';
  return (
    <Page title="Models" description={isLead ? about : `${about} It takes a lead to retrain or change it.`}>
      <RetrainingSection isLead={isLead} />
      <VersionsSection
        list={list}
        isLead={isLead}
        shownId={id}
        show={(next) => choose({ id: next, among: versions.length })}
      />
      <Fragment key={id}>
        {comparison && (
          <ComparisonSection
            modelId={id}
            comparison={comparison}
            sides={{
              current: nameOf(versions, comparison.againstId),
              candidate: nameOf(versions, id),
              unit: comparison.unit,
            }}
          />
        )}
        <DataSection model={shown} />
      </Fragment>
    </Page>
  );
}
