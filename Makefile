GO ?= go
# The binary needs no C toolchain and no shared libraries.
BUILD = CGO_ENABLED=0 $(GO)
GOLANGCI_LINT ?= $(shell command -v golangci-lint || echo "$$($(GO) env GOPATH)/bin/golangci-lint")
# Where make bench keeps its npm packages.
PEERS ?= bin/peers
NPM_INSTALL = npm install --ignore-scripts --no-audit --no-fund --save-exact

.PHONY: build demo test bench bench-ledger corpus lint install chromium postgres

build:
	$(BUILD) build -o bin/browserbroker ./cmd/browserbroker

demo: chromium build
	bin/browserbroker demo

# -count=1: Go's test cache sees neither Chromium nor the binary that the tests build.
test: chromium postgres
	$(BUILD) test -count=1 -parallel 4 -timeout 14m ./...

bench: chromium build $(PEERS)/node_modules
	$(BUILD) run ./internal/bench -peers "$(PEERS)" -chrome "$${BROWSERBROKER_CHROME:-chromium}"

$(PEERS)/node_modules:
	$(NPM_INSTALL) --prefix "$(PEERS)" @playwright/mcp@0.0.86 agent-browser@0.41.2 chrome-devtools-mcp@1.13.0
	chmod +x "$(PEERS)/node_modules/agent-browser/bin/agent-browser-linux-x64"

bench-ledger: postgres
	$(BUILD) test -run '^$$' -bench Decision -benchtime 2000x -timeout 30m ./gate

# make corpus CORPUS=folder, which holds manifest.jsonl, its pages and prices.jsonl.
corpus: chromium build
	@test -f "$(CORPUS)/manifest.jsonl" || { echo "Name a folder that has a manifest.jsonl: make corpus CORPUS=folder" >&2; exit 2; }
	bin/browserbroker detect --json --manifest "$(CORPUS)/manifest.jsonl" \
		--min-recall 98 --min-recall-without-url 96 --max-false-alarms 1 --min-password 98 >bin/corpus.jsonl
	CORPUS="$$(cd "$(CORPUS)" && pwd)" $(BUILD) test -count=1 -tags corpus -run Price -v ./detect

lint:
	@files=$$(gofmt -l .) && test -z "$$files" || { echo "Run gofmt -w on: $$files" >&2; exit 1; }
	$(BUILD) vet ./...
	CGO_ENABLED=0 "$(GOLANGCI_LINT)" run ./...

# Into GOBIN, or else GOPATH/bin.
install:
	$(BUILD) install ./cmd/browserbroker

chromium:
	@sh scripts/install-chromium.sh

postgres:
	@sh scripts/install-postgres.sh
