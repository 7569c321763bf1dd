package otlp

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
)

// newHTTPClient makes a client that cannot take a web page for a receiver. The
// stock one counts any 200 as success, also from a login page or a back end's own UI.
func newHTTPClient() (*http.Client, error) {
	config, err := tlsConfig()
	if err != nil {
		return nil, err
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: config, ForceAttemptHTTP2: true}
	return &http.Client{
		Transport: noPages{transport},
		// A redirect could drop the body, or take the headers to a host that the user did not name.
		CheckRedirect: func(next *http.Request, _ []*http.Request) error {
			return fmt.Errorf("the answer is a redirect to %s", next.URL.Redacted())
		},
	}, nil
}

type noPages struct{ http.RoundTripper }

func (t noPages) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.RoundTripper.RoundTrip(request)
	if err == nil && response.StatusCode/100 == 2 && response.ContentLength != 0 && strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") {
		return nil, errors.Join(errors.New("the answer is a web page, not OTLP"), response.Body.Close())
	}
	return response, err
}

// tlsConfig reads the settings for certificates, which the library applies only to its own HTTP client.
func tlsConfig() (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if path := setting("CERTIFICATE"); path != "" {
		pem, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("%s has no PEM certificate", path)
		}
	}
	if path := setting("CLIENT_CERTIFICATE"); path != "" {
		certificate, err := tls.LoadX509KeyPair(path, setting("CLIENT_KEY"))
		if err != nil {
			return nil, err
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return config, nil
}
