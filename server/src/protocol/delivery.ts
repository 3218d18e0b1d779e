import type { EditReport } from './overview';

export interface DeliveryRequests {
  /** Whether a `.txt` file is a vendor's prosody text. */
  'intona/delivery/isProsodyText': { params: { uri: string }; result: boolean };
  /** Writes a TextGrid for each id into a folder. Honours cancellation. */
  'intona/delivery/convert': {
    params: { folderUri: string };
    result: EditReport;
  };
}
