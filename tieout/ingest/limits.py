"""How large a file may be. Each limit lies well above the largest reports that are published."""

FILE_BYTES = 500 * 2**20
UNPACKED_BYTES = 1000 * 2**20
PAGES = 10_000
RECORDS = 100_000
CELLS = 1_000_000
COLUMNS = 1_000
NESTING = 200
PARSER_MEMORY = 4096 * 2**20
