module protocol

go 1.26.8
