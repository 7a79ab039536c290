package importer

import (
	"errors"
	"fmt"

	"github.com/anime/anime/internal/importer/script"
	"github.com/anime/anime/internal/lang/analysis"
	"github.com/anime/anime/internal/lang/bundle"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

// finish returns the document's source, once it has loaded it as a game would. An effect can be past the language's limits,
// or have a fault of its own that vet finds, such as particles that are never seen.
func finish(document *script.Document, images []File) ([]byte, error) {
	source, err := document.Source()
	if err != nil {
		return nil, pastLimits(err)
	}
	packed := bundle.Bundle{Source: source}
	for _, image := range images {
		packed.Files = append(packed.Files, bundle.File(image))
	}
	data, err := packed.Encode()
	if err != nil {
		return nil, err
	}
	loader := load.New(nil)
	loader.AddBundle(document.Name, data)
	animations, err := loader.Finish()
	if err != nil {
		return nil, pastLimits(err)
	}
	analysis.Vet(animations, analysis.Limits{}, &loader.Report)
	var findings syntax.Errors
	if !errors.As(loader.Report.Err(), &findings) {
		return source, nil
	}
	for _, finding := range findings {
		document.Warn("vet reports that %s", finding.Cause)
	}
	return document.Source()
}

// pastLimits drops the positions from an error, since they are in a source that the user never sees.
func pastLimits(err error) error {
	var faults syntax.Errors
	if errors.As(err, &faults) {
		err = errors.New(faults[0].Cause)
	}
	return fmt.Errorf("the effect is past what a script can hold: %w", err)
}
