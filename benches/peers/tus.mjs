// tus-js-client, uploading all the photos at once with short retry delays. It sends no reports.
import fs from 'node:fs';
import { Upload } from 'tus-js-client';
import { linkIsBack, options } from './common.mjs';

const confirm = await linkIsBack(options.photos.length);
for (const { id, path } of options.photos) {
  new Upload(fs.createReadStream(path), {
    endpoint: `${options.origin}/files`,
    metadata: { id },
    retryDelays: [0, 100, 100, 250, 500, 1000, 3000],
    onSuccess: () => confirm(id),
    onError(error) { throw error; },
  }).start();
}
