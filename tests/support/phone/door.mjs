// Runs inside a network namespace. A socket with a path crosses namespaces, so tests connect from there through it.
// Each connection starts with its destination, "HOST PORT", padded to 32 bytes.
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";

createServer((outside) => {
  outside.once("readable", () => {
    const [host, port] = String(outside.read(32)).trim().split(" ");
    // Either side learns of a failure by being closed.
    pipeline(outside, connect(Number(port), host), outside, () => {});
  });
}).listen(process.argv[2], () => console.log("ready"));

process.stdin.on("end", () => process.exit()).resume();
