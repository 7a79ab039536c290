MODULES := . contrib/ebitenanime playground
GL_PACKAGES := gcc libc6-dev pkg-config xorg-dev libgl1-mesa-dev libgl1-mesa-dri
XVFB_PACKAGES := xvfb xauth
LINTER_VERSION := v2.15.0
LINTER := build/lint-$(LINTER_VERSION)/golangci-lint
APIDIFF_VERSION := v0.0.0-20261009195045-ca0d7ba23607
APIDIFF := build/apidiff-$(APIDIFF_VERSION)/apidiff
PAGE_TOOLS := playground/node_modules/.package-lock.json
PIXI := internal/importer/testdata/runtime
# These are the packages, other than gpu, that have files which are built only for the browser.
WASM_PACKAGES = $(sort $(dir $(shell find ./cmd ./internal -name '*_js.go' -o -name '*_wasm.go')))
DIST = anime-$(shell go env GOOS)-$(shell go env GOARCH)

# Only one apt-get can run at a time, and go already works in parallel.
.NOTPARALLEL:
.PHONY: all effects demo site play pixi test lint lint-wasm bench pictures api-check dist clean need-gl need-xvfb need-node

all: effects need-gl
	go build -o build/ ./cmd/...

effects:
	mkdir -p build
	go run ./cmd/animbin build -o build/effects.animb effects/*.anime

# Flags and files go in ARGS: make demo ARGS='-effect rain'
ifeq ($(shell uname)$(DISPLAY),Linux)
demo: need-xvfb
	@echo "There is no display, so the demo runs under Xvfb and saves a picture."
	mkdir -p build
	scripts/headless go run ./cmd/demo -screenshot build/demo.png $(ARGS)
else
demo: need-gl
	go run ./cmd/demo $(ARGS)
endif

site: $(PAGE_TOOLS)
	go -C playground run ./site

PORT := 8080
play: site
	go -C playground run ./serve -port $(PORT)

$(PAGE_TOOLS): playground/package-lock.json | need-node
	cd playground && npm ci --ignore-scripts

# The importer's tests compare it with pixi's own particle-emitter.
pixi: $(PIXI)/node_modules/.package-lock.json

$(PIXI)/node_modules/.package-lock.json: $(PIXI)/package-lock.json | need-node
	cd $(PIXI) && npm ci --ignore-scripts

test: effects site pixi need-xvfb
	@scripts/need xdotool x11-utils jwm chromium
	set -e; for module in $(MODULES); do scripts/headless go -C $$module test ./...; done
	cd playground && npm test

lint: need-gl $(LINTER) $(PAGE_TOOLS) lint-wasm
	set -e; for tags in '' purego; do for module in $(MODULES); do \
		(cd $$module; go vet -tags "$$tags" ./...; '$(CURDIR)/$(LINTER)' run --build-tags "$$tags"); \
	done; done
	GOOS=windows $(LINTER) run ./internal/atomicfile
	cd playground && npm run lint

# gpu's tests need cgo, and go vet can't leave tests out. The linter runs the same checks.
lint-wasm: $(LINTER)
	set -e; export GOOS=js GOARCH=wasm; \
		go vet $(WASM_PACKAGES); $(LINTER) run $(WASM_PACKAGES); $(LINTER) run --tests=false ./gpu; \
		cd playground; go vet ./wasm/... ./internal/answer ./internal/wire; ../$(LINTER) run ./wasm/... ./internal/answer ./internal/wire

$(LINTER):
	GOBIN='$(CURDIR)/$(@D)' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)

bench:
	go run ./bench/ratios

pictures: need-xvfb
	scripts/headless go run ./internal/dev/pictures

api-check: need-gl $(APIDIFF)
	scripts/check-api $(APIDIFF)

$(APIDIFF):
	GOBIN='$(CURDIR)/$(@D)' go install golang.org/x/exp/cmd/apidiff@$(APIDIFF_VERSION)

dist: need-gl
	rm -rf dist
	go build -trimpath -o dist/$(DIST)/ ./cmd/animbin ./cmd/demo
	tar -cf - README.md docs effects/*.anime | tar -xf - -C dist/$(DIST)
	tar -czf dist/$(DIST).tar.gz -C dist $(DIST)
	@echo "Built dist/$(DIST).tar.gz"

.PHONY: dist-source
dist-source:
	mkdir -p dist
	git archive --prefix=anime/ -o dist/anime-source.tar.gz HEAD
	@echo "Built dist/anime-source.tar.gz"

clean:
	rm -rf build dist

need-gl:
	@scripts/need $(GL_PACKAGES)

need-xvfb:
	@scripts/need $(GL_PACKAGES) $(XVFB_PACKAGES)

need-node:
	@command -v npm >/dev/null || scripts/need nodejs npm

.PHONY: vscode test-editors

editors/vscode/node_modules: editors/vscode/package-lock.json | need-node
	cd editors/vscode && npm ci
	touch $@

vscode: editors/vscode/node_modules
	mkdir -p build
	cd editors/vscode && npm run package -- --out ../../build/anime.vsix

test-editors: vscode
	@scripts/need neovim
	cd editors/vscode && npm run lint && npm test
	go build -o build/ ./cmd/animbin
	PATH="$(CURDIR)/build:$$PATH" nvim --headless --clean -n -c 'luafile editors/neovim_test.lua' -c cquit
