module circl-port

go 1.26.8

require (
	github.com/cloudflare/circl v1.4.0
	protocol v0.0.0
)

require (
	golang.org/x/crypto v0.11.1-0.20230711161743-2e82bdd1719d // indirect
	golang.org/x/sys v0.10.0 // indirect
)

replace protocol => ../go_protocol
