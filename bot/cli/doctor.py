"""`spacegm doctor`."""

import asyncio
import json
from dataclasses import asdict
from pathlib import Path

from bot.cli.paths import expanded
from bot.doctor import local
from bot.doctor.findings import Finding
from bot.doctor.remote import check_discord
from bot.doctor.web import check_web
from bot.hosting.logs import start_logging
from bot.settings import load_settings
from rulesets.kernel import Refusal, counted

_GET_A_TOKEN = "In the Developer Portal, choose Bot and Reset Token. Put DISCORD_TOKEN=<the token> in .env."


def report(database: Path | None, *, offline: bool, as_json: bool) -> bool:
    """Return whether nothing needs mending."""
    findings = asyncio.run(_examine(database, offline))
    problems = sum(finding.status == "problem" for finding in findings)
    if as_json:
        print(json.dumps({"ok": not problems, "findings": [asdict(finding) for finding in findings]}))
    else:
        for finding in findings:
            print(f"{finding.status:<8} {finding.check:<12} {finding.text}")
            if finding.mend:
                print(f"{'':<21} {finding.mend}")
        print(f"{counted(problems, 'problem')} to mend." if problems else "Nothing to mend.")
    return not problems


async def _examine(database: Path | None, offline: bool) -> list[Finding]:
    try:
        settings = load_settings()
    except Refusal as refusal:
        mend = "Correct that in .env or the environment, and run this again for the other checks."
        return [Finding("settings", "problem", str(refusal), mend)]
    token = settings.token.get_secret_value() if settings.token else ""
    start_logging("ERROR", token)
    path = expanded(database or settings.database)
    stored, games = await local.check_database(path)
    findings = [*local.check_settings(settings), *local.check_disk(path), *stored, *local.check_packs()]
    findings += [finding async for finding in check_web(settings, offline=offline)]
    if not token:
        findings.append(Finding("token", "problem", "DISCORD_TOKEN is not set.", _GET_A_TOKEN))
    elif offline:
        findings.append(Finding("token", "skipped", "It is set, but Discord was not asked."))
    else:
        findings += [finding async for finding in check_discord(settings, token, games)]
    if not any(finding.check == "permissions" for finding in findings):
        findings.append(Finding("permissions", "skipped", "They can be checked only by logging in."))
    return findings
