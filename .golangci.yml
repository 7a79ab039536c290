version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - errorlint
    - makezero
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - wastedassign
  settings:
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
