package lsp

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/anime/anime/internal/lang/syntax"
)

// maxMessage has room for the largest source file after it has been escaped as JSON.
const maxMessage = 4 * syntax.MaxFileSize

// A stream frames messages. It stands in for the library's own, which closes the connection at the first bad one.
type stream struct {
	in *bufio.Reader

	writing sync.Mutex
	out     *bufio.Writer
}

func (s *stream) Close() error { return nil }

func (s *stream) WriteObject(message any) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return errors.Join(jsonrpc2.VSCodeObjectCodec{}.WriteObject(s.out, message), s.out.Flush())
}

// ReadObject returns the next valid message, and answers each invalid one before it with an error.
func (s *stream) ReadObject(message any) error {
	for {
		body, err := s.readBody()
		fault := new(jsonrpc2.Error)
		switch {
		case errors.As(err, &fault):
		case err != nil:
			return err
		case !json.Valid(body):
			fault = &jsonrpc2.Error{Code: jsonrpc2.CodeParseError, Message: "the message is not JSON"}
		case strings.TrimSpace(string(body))[0] == '{' && json.Unmarshal(body, message) == nil:
			return nil
		default:
			fault = &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the message is neither a request nor a response"}
		}
		reply := struct {
			Version string          `json:"jsonrpc"`
			ID      *int            `json:"id"`
			Error   *jsonrpc2.Error `json:"error"`
		}{"2.0", nil, fault}
		if err := s.WriteObject(reply); err != nil {
			return err
		}
	}
}

// The header need not start its line: after a wrong length, the rest of that message comes first.
var lengthHeader = regexp.MustCompile(`(?i)Content-Length:\s*(\d+)\s*$`)

func (s *stream) readBody() ([]byte, error) {
	length := int64(-1)
	for headers := 0; ; {
		line, err := s.readLine()
		if err != nil {
			return nil, err
		}
		if len(line) == 0 && headers > 0 {
			break
		}
		headers += min(len(line), 1)
		if match := lengthHeader.FindSubmatch(line); match != nil {
			length, _ = strconv.ParseInt(string(match[1]), 10, 64) // A number that is too large gives the greatest int64.
		}
	}
	switch {
	case length < 0:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeParseError, Message: "the message has no Content-Length"}
	case length > maxMessage:
		// The length is probably wrong, so the body isn't read by it. The search for the next header skips the body instead.
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: fmt.Sprintf("the message is over %d MiB", maxMessage>>20)}
	}
	body := make([]byte, length)
	_, err := io.ReadFull(s.in, body)
	return body, err
}

// readLine returns only the end of a long line, which is where a header would be.
func (s *stream) readLine() (line []byte, err error) {
	for more := true; more; {
		var part []byte
		part, more, err = s.in.ReadLine()
		line = append(line[max(0, len(line)-s.in.Size()):], part...)
	}
	return line, err
}
