// RxDB's HTTP replication, with large batches and gzip. Nothing is durable: storage is in memory.
import zlib from 'node:zlib';
import { createRxDatabase } from 'rxdb';
import { replicateRxCollection } from 'rxdb/plugins/replication';
import { getRxStorageMemory } from 'rxdb/plugins/storage-memory';
import { linkIsBack, options, readWorkload } from './common.mjs';

const database = await createRxDatabase({
  name: 'field', storage: getRxStorageMemory(), multiInstance: false,
});
const properties = { id: { type: 'string', maxLength: 36 }, record: { type: 'object' } };
const schema = { version: 0, type: 'object', primaryKey: 'id', properties, required: ['id'] };
const { records } = await database.addCollections({ records: { schema } });

const { origin } = options;
let confirm;
const replication = replicateRxCollection({
  collection: records,
  replicationIdentifier: 'field',
  waitForLeadership: false,
  retryTime: options.retry ?? 100,
  pull: {
    batchSize: options.batch,
    async handler(checkpoint, limit) {
      const url = `${origin}/pull?since=${checkpoint?.since ?? 0}&limit=${limit}`;
      return (await fetch(url)).json();
    },
  },
  push: {
    batchSize: options.batch,
    async handler(rows) {
      const response = await fetch(`${origin}/push`, {
        method: 'POST',
        headers: { 'content-type': 'application/json', 'content-encoding': 'gzip' },
        body: zlib.gzipSync(JSON.stringify(rows)),
      });
      const conflicts = await response.json();
      rows.forEach((row) => confirm(row.newDocumentState.id));
      return conflicts;
    },
  },
  autoStart: false,
});

const { synced, upload, download } = readWorkload();
if (synced.length) {
  await replication.start();
  await replication.awaitInSync();
  await replication.pause();
  await records.bulkInsert(upload.map((record) => ({ id: record.id, record })));
}
if (download.length) records.insert$.subscribe((event) => confirm(event.documentId));

confirm = await linkIsBack(upload.length + download.length);
await replication.start();
