import type { ReactNode } from 'react';

interface TableProps<Row> {
  rows: Row[];
  /** Each column's heading, and its cell for a row. */
  columns: Record<string, (row: Row) => ReactNode>;
}

export function Table<Row>({ rows, columns }: TableProps<Row>): ReactNode {
  return (
    <table>
      <thead>
        <tr>
          {Object.keys(columns).map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, i) => (
          <tr key={i}>
            {Object.entries(columns).map(([heading, cell]) => (
              <td key={heading}>{cell(row)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
