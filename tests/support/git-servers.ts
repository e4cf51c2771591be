import { execFileSync, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { provide, type StartService } from "./confinement.ts";
import type { FileServer } from "./file-server.ts";
import { freePort } from "./ports.ts";
import { requireProgram } from "./programs.ts";
import type { Sandbox } from "./sandbox.ts";
import { waitFor } from "./wait.ts";

function runAsUser(sandbox: Sandbox, program: string, ...args: string[]): string {
  const options = { cwd: sandbox.work, env: sandbox.env, encoding: "utf8", stdio: "pipe" } as const;
  return execFileSync(requireProgram(program), args, options).trim();
}

/** The work folder as a git repository, with a bare one beside it to push to. */
export class Repository {
  readonly remote: string;
  private readonly sandbox: Sandbox;

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox;
    this.remote = sandbox.folder("remote.git");
    provide(sandbox, "git", "ssh", "ssh-keygen");
    this.configure({ "user.name": "Test", "user.email": "test@example.com", "init.defaultBranch": "main" });
    this.git("init");
    this.git("init", "--bare", this.remote);
  }

  git(...args: string[]): string {
    return runAsUser(this.sandbox, "git", ...args);
  }

  /** The subjects of the commits that have arrived, newest first. */
  pushed(format = "%s"): string {
    return this.git("-C", this.remote, "log", "--all", `--format=${format}`);
  }

  /** Gives the user an SSH key, with which git is to sign every commit. Returns the private key's path. */
  signCommits(): string {
    const key = this.newKey(join(this.sandbox.folder("home/.ssh"), "id_ed25519"));
    const signer = `test@example.com ${this.sandbox.read("home/.ssh/id_ed25519.pub")}`;
    this.configure({
      "commit.gpgsign": "true",
      "gpg.format": "ssh",
      "user.signingkey": `${key}.pub`,
      "gpg.ssh.allowedSignersFile": this.sandbox.write("home/.ssh/allowed_signers", signer),
    });
    return key;
  }

  /** Makes `origin` an SSH server that takes the key, which the user's SSH agent holds. */
  async serveOverSsh(startService: StartService, key: string): Promise<void> {
    const { sandbox } = this;
    startService("ssh-agent", ["-D", "-a", sandbox.env.SSH_AUTH_SOCK]);
    await waitFor("the SSH agent", () => existsSync(sandbox.env.SSH_AUTH_SOCK));
    runAsUser(sandbox, "ssh-add", key);

    const port = await freePort();
    const settings = [
      `ListenAddress 127.0.0.1:${port}`,
      `HostKey ${this.newKey(join(sandbox.folder("sshd"), "key"))}`,
      `AuthorizedKeysFile ${key}.pub`,
      `ForceCommand ${requireProgram("git")} receive-pack ${this.remote}`,
      `SetEnv HOME=${sandbox.folder("sshd")}`,
      "AuthenticationMethods publickey",
      "DisableForwarding yes",
      "PermitUserRC no",
      "StrictModes no",
      "PidFile none",
    ];
    const sshd = startService("sshd", ["-D", "-e", "-f", sandbox.write("sshd/config", settings.join("\n"))]);
    await waitFor(
      "sshd",
      () => sshd.stderr,
      (log) => log.includes("Server listening"),
    );

    const hosts = sandbox.write("home/.ssh/known_hosts", `[127.0.0.1]:${port} ${sandbox.read("sshd/key.pub")}`);
    // ssh finds the home folder by the account and not by HOME, so its usual files are spelled out.
    const options = ["BatchMode=yes", `UserKnownHostsFile=${hosts}`, `IdentityFile=${key}`];
    this.configure({ "core.sshCommand": `ssh -F none -o ${options.join(" -o ")}` });
    this.git("remote", "add", "origin", `ssh://${userInfo().username}@127.0.0.1:${port}/remote.git`);
  }

  /** Makes `origin` a web server that wants the password in ~/.git-credentials. */
  serveOverHttp(server: FileServer): void {
    const login = "test:dummy-password";
    const receive = (path: string, type: string, opening: string, ...flags: string[]) =>
      server.serve(`/remote.git/${path}`, (request, response) => {
        if (request.headers.authorization !== `Basic ${btoa(login)}`)
          return response.writeHead(401, { "www-authenticate": 'Basic realm="git"' }).end();
        response.writeHead(200, { "content-type": `application/x-git-receive-pack-${type}` }).write(opening);
        const args = ["receive-pack", "--stateless-rpc", ...flags, this.remote];
        const git = spawn(requireProgram("git"), args, { env: this.sandbox.env });
        request.pipe(git.stdin);
        return git.stdout.pipe(response);
      });
    receive("info/refs", "advertisement", "001f# service=git-receive-pack\n0000", "--advertise-refs");
    receive("git-receive-pack", "result", "");
    this.sandbox.write("home/.git-credentials", `${server.url.replace("//", `//${login}@`)}\n`);
    this.configure({ "credential.helper": "store" });
    this.git("remote", "add", "origin", `${server.url}/remote.git`);
  }

  private configure(settings: Record<string, string>): void {
    for (const [name, value] of Object.entries(settings)) this.git("config", "--global", name, value);
  }

  private newKey(path: string): string {
    runAsUser(this.sandbox, "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "test", "-f", path);
    return path;
  }
}
