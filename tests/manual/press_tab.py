"""press_tab.py SCRIPT LINE...: types each line and a Tab into a real bash, and prints what it became."""
import os
import pty
import re
import signal
import sys

signal.alarm(60)
script, *lines = sys.argv[1:]
pid, terminal = pty.fork()
if pid == 0:
    os.execvpe("bash", ["bash", "--norc", "-i"],
               {"PATH": os.environ["PATH"], "TERM": "dumb", "INPUTRC": "/dev/null", "SCRIPT": script,
                "HISTFILE": "/dev/null", "PS1": "ready> "})


def read_until(pattern):
    text = ""
    while not (match := re.search(pattern, text)):
        text += os.read(terminal, 4096).decode()
    return match


read_until("ready> ")
# bash-completion, too, reads the script from inside a function.
os.write(terminal, b"""load() { . "$SCRIPT"; }; load; """
                   b"""bind -x '"\\C-t": printf "%s{%s}\\n" line "$READLINE_LINE"; READLINE_LINE='\n""")
read_until(r"\nready> ")
for line in lines:
    os.write(terminal, line.encode() + b"\t\x14")
    print(read_until(r"line\{(.*)\}\r\n(?s:.*)ready> ").group(1))
os.close(terminal)
os.waitpid(pid, 0)
