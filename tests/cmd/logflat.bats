load ../suite

HEAD='10.0.0.1 - - [01/Jun/2021:09:00:05 +0800]'

# requests TEXT...: a log with a line for each request.
requests() {
    for request; do printf '%s "%s" 200 5\n' "$HEAD" "$request"; done >log
}

@test "a combined line gives every column" {
    given '::1 id ann [29/Feb/2020:23:59:58 -0700] "GET /a?b=1 HTTP/1.1" 200 23 "http://x/" "Fox (X11; 64)"\n' logflat --omit-header
    expect 0 '::1\tid\tann\t2020-02-29 23:59:58\t-0700\tGET /a?b=1 HTTP/1.1\tGET\t/a?b=1\tHTTP/1.1\t200\t23\thttp://x/\tFox (X11; 64)\n'
}

@test "no input gives the header" {
    given '' logflat
    expect 0 'client\tident\tuser\ttime\tzone\trequest\tmethod\tpath\tprotocol\tstatus\tbytes\treferer\tuser_agent\n'
}

@test "a dash is NULL, and so is what a common line lacks" {
    given "$HEAD \"-\" 408 -\r\n\n" logflat --take user,request,method,path,bytes,user_agent --omit-header
    expect 0 '\\N\t\\N\t\\N\t\\N\t\\N\t\\N\n'
}

@test "further fields are passed over" {
    given "$HEAD \"GET /\" 200 1 \"-\" \"u\" \"10.0.0.2\" 0.003\n$HEAD \"GET /\" 200 2 17\n" logflat --take bytes,user_agent
    expect 0 'bytes\tuser_agent\n1\tu\n2\t\\N\n'
}

@test "the escapes of Apache and nginx are decoded" {
    requests 'GET /\"a\" HTTP/1.1' 'GET /\x22\xE5\xba\x97 HTTP/1.1' 'GET /a\tb\q HTTP/1.1' "GET /\\\\"
    given '' logflat --take path log
    expect 0 'path\n/"a"\n/"店\n/a\\tb\\\\q\n/\\\\\n'
}

@test "escapes that stand for no text stay as they were logged" {
    requests '\x16\x03\x01\xfc' 'GET /\x00'
    given '' logflat --take request,path --omit-header log
    expect 0 '\\\\x16\\\\x03\\\\x01\\\\xfc\t\\N\nGET /\\\\x00\t/\\\\x00\n'
}

@test "odd requests give the parts that they have" {
    requests 'GET /old' 'GET  /a b  HTTP/1.0' 'OPTIONS * HTTP/1.1' 'GET HTTP/1.1' quit ''
    given '' logflat --take method,path,protocol --omit-header log
    expect 0 'GET\t/old\t\\N\nGET\t/a b\tHTTP/1.0\nOPTIONS\t*\tHTTP/1.1\nGET\t\\N\tHTTP/1.1\nquit\t\\N\t\\N\n\\N\t\\N\t\\N\n'
}

@test "an absolute target is given from its path on" {
    requests 'GET https://x:8/shop/1?a=/b HTTP/1.1' 'GET http://x HTTP/1.1' 'GET /r?to=http://x/y HTTP/1.1'
    given '' logflat --take path log
    expect 0 'path\n/shop/1?a=/b\n/\n/r?to=http://x/y\n'
}

@test "a user may have spaces and brackets, or be empty" {
    given 'h - a [b] c [01/Jun/2021:09:00:05 +0800] "-" 401 0\nh - "" [01/Jun/2021:09:00:05 +0800] "-" 401 0\n' logflat --take user,status
    expect 0 'user\tstatus\na [b] c\t401\n\t401\n'
}

@test "a bad line stops it, naming the line and the cause" {
    given "$HEAD \"GET /\" 200 1\n$HEAD \"GET /cut\n" logflat --take path
    expect 1 'path\n/\n' '-:2: the request is not in quotes'
    given "$HEAD \"GET /\" ok 1\n" logflat --take path
    expect 1 'path\n' 'a status and a size'
    given "$HEAD \"GET /\" 200 1 \"-\" \"Moz\n" logflat --take path
    expect 1 'path\n' 'the user agent do not match'
    given "Jun 1 09:00:05 web nginx: $HEAD \"GET /\" 200 1\n" logflat --take path
    expect 1 'path\n' 'more before its time'
}

@test "a time that does not exist is rejected" {
    for time in 31/Jun/2021:09:00:05 01/Jux/2021:09:00:05 01/Jun/2021:24:00:05 01/Jun/2021:09:x0:05; do
        given "h - - [$time +0800] \"GET /a\" 200 1\n$HEAD \"GET /b\" 200 1\n" logflat --take path --rejects bad
        expect 0 'path\n/b\n'
        grep -q $'^-\t1\tnot an access log line' bad
    done
}

@test "an unknown column is misuse" {
    given '' logflat --take url
    expect 2 '' 'no column url; there are: client, ident'
}

@test "threads and block sizes keep the order" {
    seq 5000 | sed "s|.*|$HEAD \"GET /& HTTP/1.1\" 200 1|" >log
    PIPEHOUSE_BLOCK=300 logflat --threads 4 --take path --omit-header log >got
    seq -f /%g 5000 | cmp - got
}

@test "a virtual host may stand before the client, and a client may be a list of forwarded addresses" {
    for case in 'shop.example:443 192.0.2.7 - -|shop.example:443\t192.0.2.7\t\\N\t\\N' \
        'shop.example 2001:db8::80 - bob|shop.example\t2001:db8::80\t\\N\tbob' \
        '10.0.0.1:80 pc.example - -|10.0.0.1:80\tpc.example\t\\N\t\\N' \
        '192.0.2.7:51234 - -|\\N\t192.0.2.7:51234\t\\N\t\\N' \
        '2001:db8::80 alice bob|\\N\t2001:db8::80\talice\tbob' \
        '192.0.2.7, 10.0.0.1, 10.0.0.2 - -|\\N\t192.0.2.7, 10.0.0.1, 10.0.0.2\t\\N\t\\N' \
        'a:80 192.0.2.7, 10.0.0.1 - bob|a:80\t192.0.2.7, 10.0.0.1\t\\N\tbob'; do
        given "${case%|*} [01/Jun/2021:09:00:05 +0800] \"GET /\" 200 1\n" logflat --omit-header --take vhost,client,ident,user
        expect 0 "${case#*|}\n"
    done
}
