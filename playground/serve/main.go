// Serve serves the built playground on the loopback address.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
)

// A browser keeps each port's work apart. So a port that is left to us is the first free one of a range that little else uses,
// which makes it the same each time.
const firstSparePort, sparePorts = 28460, 100

func listen(port int) (listener net.Listener, err error) {
	if port != 0 {
		return net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	}
	for spare := range sparePorts {
		if listener, err = listen(firstSparePort + spare); err == nil {
			break
		}
	}
	return listener, err
}

func main() {
	port := flag.Int("port", 8080, "the port to listen on, or 0 for the first free one from 28460 up")
	folder := flag.String("site", "../build/site", "the `folder` to serve")
	flag.Parse()
	log.SetFlags(0)
	listener, err := listen(*port)
	if err != nil {
		log.Fatalf("%v\nChoose another port: make play PORT=0", err)
	}
	fmt.Printf("The playground is at http://%s/ (Ctrl+C stops it)\n", listener.Addr())
	files := http.FileServer(http.Dir(*folder))
	log.Fatal(http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The browser must not cache the files, so that a reload shows a new build.
		w.Header().Set("Cache-Control", "no-cache")
		files.ServeHTTP(w, r)
	})))
}
