// PouchDB on LevelDB, replicating both ways with CouchDB in the fastest configuration found.
import http from 'node:http';
import https from 'node:https';
import zlib from 'node:zlib';
import PouchDB from 'pouchdb';
import { linkIsBack, options, readWorkload } from './common.mjs';

// In Node, PouchDB would otherwise open a connection for every request.
const agent = new (options.origin?.startsWith('https') ? https : http).Agent({ keepAlive: true });

function gzipFetch(url, request) {
  if (request.body?.length > 256) {
    request.headers.set('content-encoding', 'gzip');
    request.body = zlib.gzipSync(request.body);
  }
  return PouchDB.fetch(url, { ...request, agent });
}

const local = new PouchDB(options.store);
const sync = (settings) => local.sync(
  new PouchDB(`${options.origin}/${options.database}`, {
    auth: { username: 'admin', password: options.password },
    skip_setup: true,
    fetch: gzipFetch,
  }),
  {
    retry: true,
    back_off_function: () => 100,
    batch_size: options.batch,
    style: 'main_only',
    // Checkpoints stay on the device, which saves two requests a batch.
    push: { checkpoint: 'source' },
    pull: { checkpoint: 'target' },
    ...settings,
  },
);

const modes = {
  // The device was in step with the server, and then saved its work offline.
  async prepare() {
    const { synced, upload } = readWorkload();
    if (synced.length) for (let pass = 0; pass < 2; pass++) await sync();
    await local.bulkDocs(upload.map(({ id, ...fields }) => ({ _id: id, ...fields })));
  },
  async race() {
    await local.info();
    const confirm = await linkIsBack(options.total);
    await sync().on('change', ({ change }) => change.docs.forEach((doc) => confirm(doc._id)));
  },
  // Prints the id of each record as it is stored.
  async live() {
    const replication = sync({ live: true });
    replication.once('paused', () => console.log('ready'));
    await replication.on('change', ({ change }) => change.docs.forEach((doc) => console.log(doc._id)));
  },
  // The sort order is in the id, which is PouchDB's fastest way to list.
  async fill() {
    const keyed = (job) => ({ _id: `job/${job.scheduled_at}/${job.id}`, ...job });
    await local.bulkDocs(readWorkload().download.map(keyed));
  },
  async list() {
    const { rows } = await local.allDocs({ startkey: 'job/', limit: 50, include_docs: true });
    console.log(rows.length);
  },
};
await modes[options.mode]();
await local.close();
process.exit(0);
