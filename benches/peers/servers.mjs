// The servers that the peers talk to. Each prints its port, a free one on 127.0.0.1.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { options, readWorkload } from './common.mjs';

const [gzip, gunzip] = [promisify(zlib.gzip), promisify(zlib.gunzip)];

async function reply(request, response, status, headers, body) {
  if (body.length > 256 && /gzip/.test(request.headers['accept-encoding'] ?? '')) {
    body = await gzip(body);
    headers['content-encoding'] = 'gzip';
  }
  response.writeHead(status, { ...headers, 'content-length': body.length }).end(body);
}

const kinds = {
  // Stands in for nginx with `gzip on`: CouchDB does not compress JSON replies itself.
  gzip: () => async (request, response) => {
    const { method, url: path, headers } = request;
    const inner = http.request({ host: '127.0.0.1', port: options.port, method, path, headers });
    const [answer] = await once(inner.end(await buffer(request)), 'response');
    const { 'transfer-encoding': _chunked, connection: _connection, ...rest } = answer.headers;
    await reply(request, response, answer.statusCode, rest, await buffer(answer));
  },

  // The least that RxDB needs: in memory, with no login. Any line asks how many records it holds.
  rxdb() {
    const { synced, download } = readWorkload();
    const log = [...synced, ...download].map((r) => ({ id: r.id, record: r, _deleted: false }));
    const byId = new Map(log.map((doc) => [doc.id, doc]));
    process.stdin.on('data', () => console.log(byId.size));
    const pull = (query) => {
      const since = Number(query.get('since'));
      const documents = log.slice(since, since + Number(query.get('limit')));
      return { documents, checkpoint: { since: since + documents.length } };
    };
    const push = (rows) => rows.flatMap(({ newDocumentState: doc, assumedMasterState: assumed }) => {
      const current = byId.get(doc.id);
      if (current && JSON.stringify(current.record) !== JSON.stringify(assumed?.record)) return [current];
      byId.set(doc.id, doc);
      log.push(doc);
      return [];
    });
    return async (request, response) => {
      const answer = request.method === 'GET'
        ? pull(new URL(request.url, 'http://127.0.0.1').searchParams)
        : push(JSON.parse(await gunzip(await buffer(request))));
      const headers = { 'content-type': 'application/json' };
      await reply(request, response, 200, headers, Buffer.from(JSON.stringify(answer)));
    };
  },

  async tus() {
    const { Server } = await import('@tus/server');
    const { FileStore } = await import('@tus/file-store');
    const datastore = new FileStore({ directory: options.store });
    const tus = new Server({ path: '/files', datastore, relativeLocation: true });
    return (request, response) => tus.handle(request, response);
  },
};

const handle = await kinds[options.kind]();
const { tls } = options;
const identity = tls && { cert: fs.readFileSync(tls.cert), key: fs.readFileSync(tls.key) };
const settings = { keepAliveTimeout: 75_000, ...identity };
const server = (tls ? https : http).createServer(settings, (request, response) => {
  handle(request, response).catch(() => response.destroy());
});
await once(server.listen(0, '127.0.0.1'), 'listening');
console.log(server.address().port);
