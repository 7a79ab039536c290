version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - exhaustive
    - makezero
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - wastedassign
  settings:
    # The arrows of docs/architecture.md. Tests may cross them.
    depguard:
      rules:
        engine:
          files: ["**/internal/sim/**", "**/systems/**", "!$test"]
          deny:
            - { pkg: github.com/anime/anime/internal/lang, desc: only compile bridges lang and sim }
            - { pkg: github.com/anime/anime$, desc: the root package only wraps }
        passes:
          files: ["**/systems/internal/**", "!$test"]
          deny:
            - { pkg: github.com/anime/anime/systems$, desc: the engine imports its passes }
            - { pkg: github.com/anime/anime/systems/internal/step, desc: no pass imports another }
            - { pkg: github.com/anime/anime/systems/internal/spawn, desc: no pass imports another }
            - { pkg: github.com/anime/anime/systems/internal/follow, desc: no pass imports another }
            - { pkg: github.com/anime/anime/systems/internal/contact, desc: no pass imports another }
            - { pkg: github.com/anime/anime/systems/internal/signal, desc: no pass imports another }
            - { pkg: github.com/anime/anime/systems/internal/collect, desc: no pass imports another }
        leaves:
          files: ["**/systems/internal/{outbox,scene}/**", "!$test"]
          deny:
            - { pkg: github.com/anime/anime/systems/internal, desc: outbox and scene import only what lies below them }
        data:
          files: ["**/components/**", "**/ecs/**", "**/internal/{affine,asset}/**", "!$test"]
          deny:
            - { pkg: github.com/anime/anime/internal/sim, desc: plain data imports nothing that works on it }
            - { pkg: github.com/anime/anime/internal/lang, desc: plain data imports nothing that works on it }
            - { pkg: github.com/anime/anime/internal/render, desc: plain data imports nothing that works on it }
        lang:
          files: ["**/internal/lang/**", "!**/internal/lang/compile/**", "!$test"]
          deny:
            - { pkg: github.com/anime/anime/internal/sim, desc: only compile bridges lang and sim }
        language:
          files: ["**/internal/lang/**", "!$test"]
          deny:
            - { pkg: github.com/anime/anime/internal/render, desc: the language knows only assets }
        render:
          files: ["**/internal/render/**", "**/gpu/**", "!$test"]
          deny:
            - { pkg: github.com/anime/anime/internal/lang, desc: a renderer sees only the draw list }
            - { pkg: github.com/anime/anime/internal/sim, desc: a renderer sees only the draw list }
        internal:
          files: ["**/internal/{lang,sim,render,asset,affine}/**", "**/components/**", "**/ecs/**", "!$test"]
          deny:
            - { pkg: github.com/anime/anime/systems, desc: the passes import what they work on }
            - { pkg: github.com/anime/anime/internal/studio, desc: the studio plays effects as a game does }
            - { pkg: github.com/anime/anime$, desc: the root package only wraps }
        product:
          files: ["$all", "!**/internal/dev/**", "!$test"]
          deny:
            - { pkg: github.com/anime/anime/internal/dev, desc: it serves only tests }
    # So a switch that must handle every command has no default.
    exhaustive:
      default-signifies-exhaustive: true
    misspell:
      # No locale: the prose says colour and the identifiers say Color.
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: error-return
        - name: error-strings
        - name: exported
        - name: package-comments
        - name: receiver-naming
        - name: unreachable-code
    unconvert:
      # float32(x*y) is deliberate: it rounds the product, which stops the
      # compiler from fusing it into a multiply-add that gives other bits.
      fast-math: false

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
