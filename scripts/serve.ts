import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const server = createServer((_, response) => {
  response.setHeader("content-type", "text/html; charset=utf-8").end(readFileSync("pkg/clusterpad.html"));
});
server.on("listening", () =>
  console.log(`Clusterpad is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`),
);
// If the usual port is taken, any free one will do.
server.once("error", () => server.listen(0, "127.0.0.1"));
server.listen(Number(process.env.PORT ?? 8088), "127.0.0.1");
