;; Emacs 29 or newer. Paste into init.el, then run M-x eglot in a source file.
;; Eglot runs one server a buffer, so list only the modes in which clusterls is to be that server.
(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs
               '((python-mode python-ts-mode) . ("clusterls" "server" :initializationOptions (:hints t)))))
