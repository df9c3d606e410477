"""sbgen lsp, by its protocol and with Neovim."""
import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from harness import CLUSTERS, PATIENCE_S, SANITIZED, SBGEN, SPANNING, FolderTest, sbgen

CAMPUS = ["--isolated", "--site", str(CLUSTERS / "campus")]
CLEAN = "#!/bin/bash\n#SBATCH --time=10\ntrue\n"


def frame(body):
    body = body if isinstance(body, bytes) else json.dumps({"jsonrpc": "2.0", **body}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def units(text):
    return len(text.encode("utf-16-le")) // 2


def offset_of(text, position):
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", text)
    line = lines[position["line"]].encode("utf-16-le")[:2 * position["character"]]
    return len("".join(lines[:position["line"]]) + line.decode("utf-16-le"))


def apply_edits(text, edits):
    spans = [(offset_of(text, edit["range"]["start"]), offset_of(text, edit["range"]["end"]), index)
             for index, edit in enumerate(edits)]
    for start, end, index in sorted(spans, reverse=True):
        text = text[:start] + edits[index]["newText"] + text[end:]
    return text


class ServerTest(FolderTest):
    def start(self, *options, initialize=True):
        self.server = subprocess.Popen([SBGEN, "lsp", "--stdio", *options],
                                       stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.addCleanup(self.server.__exit__, None, None, None)
        self.uri = (self.folder / "job.sh").as_uri()
        self.notices = []
        if initialize:
            self.request("initialize", capabilities={})
            self.notify("initialized")

    def send(self, data):
        self.server.stdin.write(data)
        self.server.stdin.flush()

    def receive(self):
        length = int(self.server.stdout.readline().split(b":")[1])
        self.assertEqual(self.server.stdout.readline(), b"\r\n")
        message = json.loads(self.server.stdout.read(length))
        if message.get("method") != "window/showMessage":
            return message
        self.notices.append(message["params"]["message"])
        return self.receive()

    def notify(self, method, **params):
        self.send(frame({"method": method, "params": params}))

    def request(self, method, **params):
        self.send(frame({"id": "x", "method": method, "params": params}))
        answer = self.receive()
        self.assertEqual(answer["id"], "x")
        return answer["result"] if "result" in answer else answer["error"]["code"]

    def open(self, text):
        self.notify("textDocument/didOpen", textDocument={"uri": self.uri, "version": 1, "text": text})
        return self.receive()["params"]["diagnostics"]

    def change(self, text, version=2):
        return frame({"method": "textDocument/didChange", "params": {
            "textDocument": {"uri": self.uri, "version": version},
            "contentChanges": [{"text": text}]}})

    def ask_at(self, method, marked):
        """Opens a script, and asks about the place of its "¦"."""
        before, after = f"#!/bin/bash\n{marked}\n".split("¦")
        self.open(before + after)
        position = {"line": before.count("\n"), "character": units(before.rpartition("\n")[2])}
        return self.request(f"textDocument/{method}", textDocument={"uri": self.uri},
                            position=position)

    def actions(self, line, **context):
        position = {"line": line, "character": 0}
        return self.request("textDocument/codeAction", textDocument={"uri": self.uri},
                            range={"start": position, "end": position}, context=context)


class Protocol(ServerTest):
    def test_life_cycle(self):
        self.start(initialize=False)
        self.assertEqual(self.request("shutdown"), -32002)
        self.assertTrue(self.request("initialize")["capabilities"]["hoverProvider"])
        self.assertEqual(self.request("initialize"), -32600)
        self.notify("$/setTrace", value="off")
        self.assertEqual(self.request("textDocument/rename"), -32601)
        self.assertIsNone(self.request("shutdown"))
        self.assertEqual(self.request("textDocument/hover"), -32600)
        self.notify("exit")
        self.assertEqual(self.server.wait(PATIENCE_S), 0)

    def test_exit_without_shutdown(self):
        self.start()
        self.notify("exit")
        self.assertEqual(self.server.wait(PATIENCE_S), 1)

    def test_bad_messages_are_answered_and_survived(self):
        self.start(*CAMPUS)
        for body, code in ((b"{", -32700), (b"", -32700), (b'"\xff"', -32700), (b"[]", -32600),
                           (b"[" * 100000, -32700), (b" " * (64 * 2**20 + 1), -32600)):
            self.send(frame(body))
            self.assertEqual(self.receive()["error"]["code"], code)
        self.open(CLEAN)
        document = {"uri": self.uri}
        self.notify("textDocument/didOpen", textDocument=7)
        self.notify("textDocument/didChange", textDocument=document, contentChanges=[])
        self.notify("textDocument/didClose", textDocument={"uri": "file:///other"})
        self.assertEqual(self.request("textDocument/hover", textDocument=document), -32602)
        self.assertIsNone(self.request("textDocument/hover", textDocument=document,
                                       position={"line": 99, "character": 2**40}))
        self.assertIsNone(self.request("textDocument/hover", textDocument={"uri": "file:///other"}))

    def test_framing(self):
        self.start(initialize=False)
        body = b'{"id":1,"method":"initialize"}'
        for byte in b"Content-Type: a/b\r\ncontent-length:%d\n\n%s" % (len(body), body):
            self.send(bytes([byte]))
        self.assertIn("result", self.receive())
        for text in ("hello\n", "Content-Length: -1\r\n\r\n", "Content-Length: 1x\r\n\r\n",
                     f"Content-Length: {'9' * 30}\r\n\r\n", "X: " + "y" * 9000, '{"id":1}\n'):
            done = sbgen("lsp", stdin=text)
            self.assertEqual((done.returncode, done.stdout), (2, ""), text[:40])
            self.assertIn("Content-Length", done.stderr)

    def test_memory_is_flat(self):
        self.start(*CAMPUS)

        def resident_kib_after(edits):
            for version in range(edits):
                self.open(SPANNING)
                self.send(self.change(SPANNING + f"# {version}\n" * 200, version))
                self.receive()
                self.actions(2)
            return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.server.pid}/status")
                                 .read_text())[1])

        settled = resident_kib_after(50)
        grown = resident_kib_after(500)
        self.request("shutdown")
        self.notify("exit")
        self.assertEqual(self.server.wait(PATIENCE_S), 0)
        # AddressSanitizer holds on to freed memory, and reports a leak in the exit status instead.
        if not SANITIZED:
            self.assertLess(grown - settled, 512)


class Diagnostics(ServerTest):
    def test_they_follow_the_text(self):
        self.start(*CAMPUS, "--slurm-version", "24.05")
        found = next(item for item in self.open(SPANNING) if item["code"] == "gpus-may-span-nodes")
        self.assertEqual((found["severity"], found["range"]["start"]),
                         (1, {"line": 2, "character": 8}))
        self.send(self.change(SPANNING, 2) + self.change(CLEAN, 3))
        self.assertEqual(self.receive()["params"], {"uri": self.uri, "version": 3, "diagnostics": []})
        self.open(SPANNING)
        self.notify("textDocument/didClose", textDocument={"uri": self.uri})
        self.assertEqual(self.receive()["params"]["diagnostics"], [])

    def test_columns_are_utf16(self):
        self.start(*CAMPUS)
        text = "#!/bin/bash\n# a\rb\n#SBATCH -J é😀 --time=2h\ntrue\n"
        spans = [text[offset_of(text, item["range"]["start"]):offset_of(text, item["range"]["end"])]
                 for item in self.open(text)]
        self.assertTrue({"--time=2h", "2h"} & set(spans), spans)

    def test_other_shell_files_are_left_alone(self):
        self.start(*CAMPUS)
        for text in "alias ll='ls -l'\r\n", "", "#!/bin/bash\nsrun -n 4 python x.py\n\0":
            self.assertEqual(self.open(text), [])

    def test_each_folder_has_its_own_configuration(self):
        self.write("a b/.sbgen.yaml", "ignore: [gpus-may-span-nodes]\n")
        self.write("broken/.sbgen.yaml", "ignore: [\n")
        self.start()
        for folder, expected in ("a b", False), ("other", True), ("broken", True), ("broken", True):
            self.uri = (self.folder / folder / "job.sh").as_uri()
            codes = [item["code"] for item in self.open(SPANNING)]
            self.assertEqual("gpus-may-span-nodes" in codes, expected, folder)
        self.assertEqual(len(self.notices), 1)
        self.assertIn("broken/.sbgen.yaml", self.notices[0])

    def test_saving_rereads_the_configuration(self):
        self.start()
        self.assertIn("gpus-may-span-nodes", json.dumps(self.open(SPANNING)))
        self.write(".sbgen.yaml", "ignore: [gpus-may-span-nodes]\n")
        self.notify("textDocument/didSave", textDocument={"uri": self.uri})
        self.assertNotIn("gpus-may-span-nodes", json.dumps(self.receive()))

    def test_fixes(self):
        self.start(*CAMPUS)
        text = SPANNING.replace("-p shared-gpu", "-p shared-gpu -J 😀 --time=2h")
        self.open(text)
        self.assertEqual(self.actions(4, only=["quickfix"]), [])
        quick = self.actions(1, only=["quickfix"])[0]
        self.assertRegex(apply_edits(text, quick["edit"]["changes"][self.uri]),
                         "-J 😀 --time=0?2:00:00\n#SBATCH --gpus=2\n")
        for saved in text, text.replace("\n", "\r\n"), "\ufeff" + text:
            self.open(saved)
            (everything,) = self.actions(0, only=["source"])
            sbgen("lint", "--fix", *CAMPUS, self.write("job.sh", saved))
            self.assertEqual(apply_edits(saved, everything["edit"]["changes"][self.uri]),
                             Path("job.sh").read_bytes().decode())
        self.open(CLEAN)
        self.assertEqual(self.actions(1), [])

    def test_no_fix_is_offered_after_an_edit_was_lost(self):
        self.start(*CAMPUS)
        self.open(SPANNING)
        self.assertNotEqual(self.actions(2), [])
        self.send(self.change("@" + SPANNING).replace(b"@", b"\xff"))
        self.assertEqual(self.receive()["error"]["code"], -32700)
        self.assertEqual(self.actions(2), [])
        self.send(self.change(SPANNING + "# half a character: \ud83d\n"))
        self.receive()
        self.assertNotEqual(self.actions(2), [])

    def test_a_closed_document_leaves_nothing_to_the_next(self):
        self.write("quiet/.sbgen.yaml", "ignore: [gpus-may-span-nodes]\n")
        self.start()
        for folder, expected in ("quiet", False), ("loud", True), ("quiet", False):
            self.uri = (self.folder / folder / "job.sh").as_uri()
            self.assertEqual("gpus-may-span-nodes" in json.dumps(self.open(SPANNING)), expected)
            self.notify("textDocument/didClose", textDocument={"uri": self.uri})
            self.receive()
            self.assertIsNone(self.actions(2))


class Help(ServerTest):
    def test_hover_and_completion_count_utf16(self):
        self.start(*CAMPUS)
        hover = self.ask_at("hover", "#SBATCH -J 😀 --ti¦me=1:30")
        self.assertIn("as 2 minutes", hover["contents"]["value"])
        self.assertEqual([place["character"] for place in hover["range"].values()], [14, 25])
        (item,) = self.ask_at("completion", "#SBATCH -J 😀 -p shared-g¦")
        self.assertEqual(apply_edits("\n#SBATCH -J 😀 -p shared-g", [item["textEdit"]]),
                         "\n#SBATCH -J 😀 -p shared-gpu")
        self.assertIsNone(self.ask_at("hover", "echo --ti¦me"))
        self.assertEqual(self.ask_at("completion", "ls --¦"), [])


NEOVIM_SESSION = """
local id = vim.lsp.start_client({cmd = vim.fn.json_decode(vim.env.SERVER)})
vim.lsp.buf_attach_client(0, id)
local function wait_for(condition) assert(vim.wait(60000, condition, 10), "timed out") end
local function codes()
  return vim.tbl_map(function(item) return item.code or item.user_data.lsp.code end,
                     vim.diagnostic.get(0))
end
local function ask(method, line, character, more)
  local place = {line = line, character = character}
  local params = {textDocument = {uri = vim.uri_from_bufnr(0)}, position = place,
                  range = {start = place, ["end"] = place}, context = more}
  return vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000)[id].result
end

wait_for(function() return #codes() > 0 end)
local seen = {opened = codes(), hover = ask("hover", 2, 12).contents.value,
              items = vim.tbl_map(function(item) return item.label end, ask("completion", 1, 11))}
local action = ask("codeAction", 2, 0, {diagnostics = {}, only = {"quickfix"}})[1]
vim.lsp.util.apply_workspace_edit(action.edit, "utf-16")
wait_for(function() return not vim.tbl_contains(codes(), "gpus-may-span-nodes") end)
vim.cmd("write")
vim.fn.writefile({vim.fn.json_encode(seen)}, "seen.json")
"""


class Neovim(FolderTest):
    def test_a_session(self):
        self.write("job.sh", SPANNING)
        self.write("session.lua", NEOVIM_SESSION)
        environment = {**os.environ, "SERVER": json.dumps([str(SBGEN), "lsp", *CAMPUS])}
        done = subprocess.run(["nvim", "--headless", "--clean", "-n", "job.sh", "+luafile session.lua",
                               "+quitall!"], env=environment, stdin=subprocess.DEVNULL,
                              capture_output=True, text=True, timeout=PATIENCE_S)
        self.assertTrue(Path("seen.json").exists(), done.stderr)
        seen = json.loads(Path("seen.json").read_text())
        self.assertIn("gpus-may-span-nodes", seen["opened"])
        self.assertIn("2 GPUs in all", seen["hover"])
        self.assertIn("shared-bigmem", seen["items"])
        self.assertNotIn("gpus-may-span-nodes", sbgen("lint", *CAMPUS, "job.sh").stdout)


if __name__ == "__main__":
    unittest.main()
