"""Usage: check_schema.py SCHEMA FOLDER. Validates every results document in the folder."""

import json
import sys
from pathlib import Path

import jsonschema


def main():
    schema = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    validator_class = jsonschema.validators.validator_for(schema)
    validator_class.check_schema(schema)
    validator = validator_class(schema)
    documents = sorted(Path(sys.argv[2]).iterdir())
    invalid = 0
    for path in documents:
        error = next(validator.iter_errors(json.loads(path.read_text(encoding="utf-8"))), None)
        if error:
            invalid += 1
            print(f"{path.name}: {list(error.absolute_path)}: {error.message[:300]}")
    print(f"{len(documents) - invalid} of {len(documents)} results documents fit the schema")
    return 1 if invalid else 0


if __name__ == "__main__":
    sys.exit(main())
