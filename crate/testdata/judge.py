"""Reads a crate with libraries that we did not write. Usage: judge.py FUNCTION ARGUMENTS..."""
import json
import pathlib
import sys


def files(crate):
    """What ro-crate-py finds: each file's bytes by the path that it was recorded with, and the actions."""
    from rocrate.rocrate import ROCrate

    crate = ROCrate(crate)
    actions = crate.get_by_type("CreateAction")
    assert all(a["instrument"].type == "SoftwareApplication" for a in actions)
    found = [f"{e['identifier']}={b''.join(chunk for _, chunk in e.stream()).decode()}" for e in crate.get_by_type("File") if "identifier" in e]
    return found + [f"{len(actions)} actions"]


def terms(folder, standards):
    """The keys and types that do not resolve, the terms that we redefine, and what SPARQL finds."""
    import rdflib

    document = json.loads((pathlib.Path(folder) / "ro-crate-metadata.json").read_text())
    url, ours = document["@context"]
    theirs = json.loads((pathlib.Path(standards) / f"ro-crate/context-{url.split('/')[-2]}.jsonld").read_text())["@context"]
    faults = [f"redefined {term}" for term in ours if term in theirs]
    for entity in document["@graph"]:
        types = entity["@type"] if isinstance(entity["@type"], list) else [entity["@type"]]
        faults += [f"undefined {name}" for name in [*entity, *types] if name[0] != "@" and name.split(":")[0] not in theirs | ours]
    graph = rdflib.Graph().parse(data=json.dumps({**document, "@context": [theirs, ours]}), format="json-ld", base="file:///crate/")
    query = """PREFIX s: <http://schema.org/> SELECT ?id ?standing ?verdict ?version WHERE {
        ?claim a s:Claim; s:identifier ?id; <urn:claimwalk:terms:standing> ?standing .
        [] s:itemReviewed ?claim; s:reviewRating/s:ratingValue ?verdict; <urn:claimwalk:terms:evaluator>/s:version ?version }"""
    return faults + sorted(" ".join(row) for row in graph.query(query))


def readme(folder):
    """What the README's own script prints last."""
    import subprocess

    script = (pathlib.Path(folder) / "README.md").read_text().split("```python")[1].split("```")[0]
    ran = subprocess.run([sys.executable, "-c", script], cwd=folder, text=True, capture_output=True)
    return (ran.stdout + ran.stderr).splitlines()[-1:]


print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
