import type { Params, RequestName, Result } from '../../../src-shared/api';
import { ApiClient, type RequestOptions } from '../../../src-shared/api/client';
import { valueOf } from '../../../src-shared/failure';
import { Connection } from '../../workbench/connection';
import type { Workbench } from '../../workbench/workbench';

/** The API of a workbench in this process, as a page would have it. */
export class Service {
  readonly on: ApiClient['on'];
  private readonly client: ApiClient;

  constructor(readonly workbench: Workbench) {
    let deliver: (message: string) => void = () => {};
    const connection = new Connection(workbench, (message) => deliver(message));
    this.client = new ApiClient({
      send: (message) => connection.receive(message),
      listen: (listener) => (deliver = listener),
    });
    this.on = this.client.on.bind(this.client);
  }

  /** Rejects with the request's failure. */
  async call<Name extends RequestName>(
    name: Name,
    params: Params<Name>,
    options?: RequestOptions<Name>,
  ): Promise<Result<Name>> {
    return valueOf(await this.client.request(name, params, options));
  }
}
