"""A town's invented questionnaire, with every command run in this process."""

import re

import duckdb
from click.testing import CliRunner

from support.importing import Desk, accepted
from urne.build import loading
from urne.cli import cli
from urne.workspace import Workspace

TEXTS = {"1": "Keep rent control", "2": "Build a tram", "3": "Tax fuel", "4": "Open a zoo"}
PARTIES = {"Hill": {"1": 100, "2": 100, "3": 0, "4": 100}, "Vale": dict.fromkeys(TEXTS, 0)}


def in_process(workspace, *arguments):
    arguments = ["--dir", workspace, *arguments]
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


def loaded(workspace, query):
    """Rows of the schema `raw`, as the next build would fill it."""
    with duckdb.connect() as connection:
        connection.execute("create schema raw")
        loading.load(connection, Workspace(workspace)).check()
        return connection.sql(query).fetchall()


def run_in(output):
    """The id that a collection printed, if it collected anything."""
    found = re.search(r"^Run (\S+):", output, re.MULTILINE)
    return found and found[1]


class Town(Desk):
    def __init__(self, folder, chat):
        super().__init__(folder)
        self.chat = chat

    def urne(self, *arguments):
        return in_process(self.workspace, *arguments)

    def ingest(self, texts=TEXTS, *, id="town", scale="yes_no", parties=None):
        items = "item,text\n" + "".join(f"{item},{text}\n" for item, text in texts.items())
        files = ["--items", self.file("items.csv", items)]
        if parties:
            positions = "item,party,answer\n" + "".join(
                f"{item},{party},{'Yes' if value else 'No'}\n"
                for party, values in parties.items()
                for item, value in values.items()
            )
            files += ["--positions", self.file("positions.csv", positions)]
        fixed = ["--instrument", id, "--scale", scale, "--language", "en"]
        return accepted(self.run("table", *fixed, *files))

    def collect(self, model, *options, id="town", chat=None):
        address = ["--base-url", (chat or self.chat).url]
        return accepted(
            self.urne("collect", "--instrument", id, "--model", model, *address, *options)
        )

    def loaded(self, query):
        return loaded(self.workspace, query)
